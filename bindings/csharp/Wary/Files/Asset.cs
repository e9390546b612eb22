using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>A named profile, sense, curve, awareness block, selector or place of a file.</summary>
    public sealed class Asset
    {
        internal unsafe Asset(wary_asset* asset)
        {
            Name = Utf8.Read(asset->name)!;
            Description = Utf8.Read(asset->description)!;
            Kind = (DefKind)asset->kind;
            Place = new FilePlace(asset->file, asset->line, asset->column);
            IsPreset = asset->preset != 0;
            Def = Kind switch
            {
                DefKind.Profile => new ProfileDef((wary_profile_def*)asset->def),
                DefKind.Sense => new SenseDef((wary_sense_def*)asset->def),
                DefKind.Curve => new CurveDef((wary_curve_def*)asset->def),
                DefKind.Awareness => new AwarenessDef((wary_awareness_def*)asset->def),
                DefKind.Selector => new SelectorDef((wary_selector_def*)asset->def),
                DefKind.Place => new PlaceDef((wary_place_def*)asset->def),
                _ => (object?)null,
            };
        }

        public string Name { get; }

        public string Description { get; }

        public DefKind Kind { get; }

        public FilePlace Place { get; }

        public bool IsPreset { get; }

        /// <summary>A <see cref="ProfileDef"/>, <see cref="SenseDef"/> and so on, by <see cref="Kind"/>.</summary>
        public object? Def { get; }
    }

    /// <summary>
    /// Writes what differs from the defaults. With a name, the text is a whole file that holds that one asset; without,
    /// it is just the fields.
    /// </summary>
    public static unsafe class AssetWriter
    {
        public static string Write(this ProfileDef def, string? name = null, TextFormat format = TextFormat.Yaml) =>
            Write(DefKind.Profile, def, name, format);

        public static string Write(this SenseDef def, string? name = null, TextFormat format = TextFormat.Yaml) =>
            Write(DefKind.Sense, def, name, format);

        public static string Write(this CurveDef def, string? name = null, TextFormat format = TextFormat.Yaml) =>
            Write(DefKind.Curve, def, name, format);

        public static string Write(this AwarenessDef def, string? name = null, TextFormat format = TextFormat.Yaml) =>
            Write(DefKind.Awareness, def, name, format);

        public static string Write(this SelectorDef def, string? name = null, TextFormat format = TextFormat.Yaml) =>
            Write(DefKind.Selector, def, name, format);

        public static string Write(this PlaceDef def, string? name = null, TextFormat format = TextFormat.Yaml) =>
            Write(DefKind.Place, def, name, format);

        private static string Write<TRaw>(DefKind kind, IDef<TRaw> def, string? name, TextFormat format)
            where TRaw : unmanaged => Utf8.All(text =>
        {
            using var arena = new Arena();
            uint length;
            fixed (byte* first = text)
                WaryException.Check(wary_def_write((int)kind, arena.Def(def), arena.Text(name), (int)format,
                    first, (uint)text.Length, &length), $"cannot write the {kind.Word()}");
            return (int)length;
        });
    }
}
