using System;
using System.Collections.Generic;
using System.Threading;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>
    /// Profiles, and perhaps a scenario, read from YAML or JSON. A name is looked up in the file, then in what it
    /// includes, then among the presets. A fault in it throws <see cref="WaryFileException"/>.
    /// </summary>
    public sealed unsafe class WaryFile : IDisposable
    {
        private static readonly uint ErrorSize = (uint)sizeof(wary_file_error);

        private readonly wary_file* handle;
        private bool disposed;

        // Itself and its players, which need the native file for as long as they live.
        private int users = 1;

        private WaryFile(string? path, string? text, Func<string, byte[]>? read)
        {
            using var arena = new Arena();
            // .NET's own reader opens any Unicode path on Windows, which the C library's does not.
            using var context = new Context(Read = read ?? System.IO.File.ReadAllBytes);
            wary_file_def def;
            wary_file_def_init(&def, (uint)sizeof(wary_file_def));
            def.path = arena.Text(path);
            def.text = arena.Text(text);
            def.read = Readers.Text.Pointer;
            def.read_context = context.Pointer;
            wary_file* made;
            wary_file_error error;
            WaryFileException.Check(wary_file_create(&def, &made, &error, ErrorSize), &error);
            handle = made;
        }

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public wary_file* Handle => disposed ? throw new ObjectDisposedException(nameof(WaryFile)) : handle;

        /// <summary>What read its includes, and so reads its scenario's recording.</summary>
        internal Func<string, byte[]> Read { get; }

        public bool HasScenario => wary_file_has_scenario(Handle) != 0;

        /// <summary>
        /// Reads a file and its includes, from disk or through <paramref name="read"/>. A player reads the scenario's
        /// <c>recording</c> in the same way.
        /// </summary>
        public static WaryFile Load(string path, Func<string, byte[]>? read = null) =>
            new WaryFile(path ?? throw new ArgumentNullException(nameof(path)), null, read);

        /// <summary>Reads text. The path is its name in errors, and the base of the paths in it.</summary>
        public static WaryFile Parse(string text, string? path = null, Func<string, byte[]>? read = null) =>
            new WaryFile(path, text ?? throw new ArgumentNullException(nameof(text)), read);

        /// <summary>The built-in presets alone.</summary>
        public static WaryFile Presets() => new WaryFile(null, null, null);

        /// <summary>Gives the world this profile. If it has one of that name already, that one is retuned.</summary>
        public ProfileId AddProfile(World world, string name)
        {
            using var arena = new Arena();
            ulong profile;
            wary_file_error error;
            WaryFileException.Check(
                wary_file_profile(Handle, arena.Text(name), world.Handle, &profile, &error, ErrorSize), &error);
            return (ProfileId)profile;
        }

        /// <summary>Hot reload: retunes the world's profiles that the file has, and returns how many changed.</summary>
        public int Reload(World world)
        {
            uint changed;
            wary_file_error error;
            WaryFileException.Check(wary_file_reload(Handle, world.Handle, &changed, &error, ErrorSize), &error);
            return (int)changed;
        }

        /// <summary>
        /// Gives one live observer a profile, sense, selector, place or awareness block; it keeps what it knows. A
        /// sense, selector or place replaces the one called <paramref name="slot"/>: by default the first sense of its
        /// type, or the selector or place of its own name.
        /// </summary>
        public void Apply(World world, ActorId observer, DefKind kind, string name, string? slot = null)
        {
            using var arena = new Arena();
            wary_file_error error;
            WaryFileException.Check(wary_file_apply(Handle, (int)kind, arena.Text(name),
                world.Handle, (ulong)observer, arena.Text(slot), &error, ErrorSize), &error);
        }

        /// <summary>Copies of the assets of the file and its includes, in the order written.</summary>
        public IReadOnlyList<Asset> GetAssets()
        {
            var assets = new List<Asset>();
            for (wary_asset* asset; (asset = wary_file_asset_at(Handle, (uint)assets.Count)) != null;)
                assets.Add(new Asset(asset));
            return assets;
        }

        /// <summary>A copy of one of <see cref="GetAssets"/>, or null.</summary>
        public Asset? FindAsset(DefKind kind, string name)
        {
            using var arena = new Arena();
            wary_asset* asset = wary_file_asset_find(Handle, (int)kind, arena.Text(name));
            return asset == null ? null : new Asset(asset);
        }

        /// <summary>Where a field of an asset, such as "senses.eyes.range", is written.</summary>
        public FilePlace Locate(DefKind kind, string name, string field)
        {
            using var arena = new Arena();
            wary_file_error place = default;
            int status = wary_file_locate(Handle, (int)kind, arena.Text(name), arena.Text(field), &place, ErrorSize);
            WaryException.Check(status, $"cannot locate the {kind.Word()} \"{name}\"");
            return new FilePlace(place.file, place.line, place.column);
        }

        /// <summary>
        /// The transparent materials that block all sight, because their mesh entries do not say how much gets through.
        /// </summary>
        public IReadOnlyList<LevelWarning> CheckLevel(Func<string, MeshData> readMesh)
        {
            using var context = new Context(readMesh ?? throw new ArgumentNullException(nameof(readMesh)));
            for (uint count = 16; ;)
            {
                var warnings = new LevelWarning[count];
                wary_file_error error;
                fixed (LevelWarning* first = warnings)
                    WaryFileException.Check(wary_file_check_level(Handle, Readers.Mesh.Pointer, context.Pointer,
                        (wary_level_warning*)first, (uint)sizeof(LevelWarning), count, &count, &error, ErrorSize),
                        &error);
                if (count <= warnings.Length)
                    return warnings.AsSpan(0, (int)count).ToArray();
            }
        }

        /// <summary>A JSON Schema of the format, which suggests this file's names and the presets'.</summary>
        public string GetSchema() => Utf8.All(text =>
        {
            uint length;
            fixed (byte* first = text)
                WaryException.Check(wary_file_schema(Handle, first, (uint)text.Length, &length), "no schema");
            return (int)length;
        });

        /// <summary>Worlds keep their profiles, and players go on working.</summary>
        public void Dispose()
        {
            if (disposed)
                return;
            disposed = true;
            Release();
        }

        internal void Retain() => Interlocked.Increment(ref users);

        internal void Release()
        {
            if (Interlocked.Decrement(ref users) == 0)
                wary_file_destroy(handle);
        }
    }
}
