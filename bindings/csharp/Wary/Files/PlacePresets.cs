using System;
using System.Collections.Generic;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>The built-in places by name. They are read once, as a game may ask for one in every frame.</summary>
    internal static unsafe class PlacePresets
    {
        private static readonly Lazy<Dictionary<string, IntPtr>> Defs = new(ReadAll);

        public static wary_place_def* Find(string preset) =>
            Defs.Value.TryGetValue(preset ?? throw new ArgumentNullException(nameof(preset)), out IntPtr def)
                ? (wary_place_def*)def
                : throw new WaryException(Status.NotFound,
                    $"there is no preset place \"{preset}\"; try {string.Join(", ", Defs.Value.Keys)}");

        private static Dictionary<string, IntPtr> ReadAll()
        {
            // Never disposed, as the defs lie in it.
            wary_file* presets = WaryFile.Presets().Handle;
            var defs = new Dictionary<string, IntPtr>();
            wary_asset* asset;
            for (uint i = 0; (asset = wary_file_asset_at(presets, i)) != null; i++)
                if (asset->kind == WARY_DEF_PLACE)
                    defs[Utf8.Read(asset->name)!] = (IntPtr)asset->def;
            return defs;
        }
    }

    public unsafe partial class PlaceDef
    {
        /// <summary>A copy of a preset, such as "cover", under <paramref name="name"/> or else the preset's.</summary>
        public static PlaceDef FromPreset(string preset, string? name = null) =>
            new PlaceDef(PlacePresets.Find(preset)) { Name = name ?? preset };
    }
}
