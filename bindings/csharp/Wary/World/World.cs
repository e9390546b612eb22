using System;
using System.Collections.Concurrent;
using System.Text;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>
    /// Actors, what they know, and the level they stand in. Dispose it to free its native memory. A refused call throws
    /// <see cref="WaryException"/>. A method that fills a span returns how many items there are, which may be more than
    /// fit, and makes no garbage; its twin that returns an array does.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly bool borrowed;
        private ConcurrentDictionary<NameId, string> texts = new ConcurrentDictionary<NameId, string>();
        private wary_world* handle;

        public World(WorldDef? def = null)
        {
            using var arena = new Arena();
            byte* message = stackalloc byte[WARY_MESSAGE_BYTES];
            wary_world* made;
            int status = wary_world_create(arena.Def(def), &made, message, WARY_MESSAGE_BYTES);
            handle = status == WARY_OK ? made : throw new WaryException((Status)status, Utf8.Read(message));
        }

        /// <summary>A world that a player, a replay or the checker owns, and ends with <see cref="Release"/>.</summary>
        internal World(wary_world* world)
        {
            handle = world;
            borrowed = true;
        }

        /// <summary>The native library's version, such as "1.1.0".</summary>
        public static string Version => Utf8.Read(wary_version())!;

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public wary_world* Handle => handle != null ? handle : throw new ObjectDisposedException(nameof(World));

        /// <summary>Seconds since the world began.</summary>
        public double Time => wary_world_time(Handle);

        /// <summary>Steps, other than pauses, since the world began.</summary>
        public ulong Steps => wary_world_steps(Handle);

        /// <summary>A copy of the settings in use.</summary>
        public WorldDef GetSettings()
        {
            wary_world_def def;
            Check(wary_world_get(Handle, &def, (uint)sizeof(wary_world_def)));
            return new WorldDef(&def);
        }

        /// <summary>What the latest step did, and what the world holds.</summary>
        public Counters GetCounters()
        {
            Counters counters;
            Check(wary_world_counters(Handle, (wary_counters*)&counters, (uint)sizeof(Counters)));
            return counters;
        }

        /// <summary>Limits the rays that sight and proximity cast in one step; 0 is no limit.</summary>
        public void SetRayBudget(int rays) => Check(wary_world_set_ray_budget(Handle, checked((uint)rays)));

        /// <summary>
        /// Adds an offset to every position in the world, for a game that moves its origin. Nothing counts as having
        /// moved. Vectors that you put on blackboards stay as they are.
        /// </summary>
        public void Shift(Vec3 offset) => Check(wary_world_shift(Handle, (double*)&offset));

        /// <summary>
        /// Gives back the memory that the world no longer needs, as after a level has been unloaded. No id, record or
        /// event is lost, and a handler may call it. It changes the hash, so lockstep peers must all call it together.
        /// </summary>
        public void Trim()
        {
            Check(wary_world_trim(Handle));
            ShrinkEvents();
            texts = new ConcurrentDictionary<NameId, string>();
        }

        /// <summary>The handle of a name, which lasts as long as the world.</summary>
        public NameId Intern(string text)
        {
            NameId name = Find(text ?? throw new ArgumentNullException(nameof(text)));
            if (name != NameId.None)
                return name;
            using var arena = new Arena();
            Check(wary_name_intern(Handle, arena.Text(text), (uint*)&name));
            return name;
        }

        /// <summary>The text of a handle; "" for none. Each string is made once, and kept until a trim.</summary>
        public string TextOf(NameId name)
        {
            wary_world* world = Handle;
            if (texts.TryGetValue(name, out string text))
                return text;
            text = Utf8.Read(wary_name_text(world, (uint)name))!;
            return text == "" ? text : texts[name] = text;
        }

        /// <summary>Frees the world, unless it is a player's or a replay's. A callback may not.</summary>
        public void Dispose()
        {
            if (handle == null || borrowed)
                return;
            Check(wary_world_destroy(handle));
            Release();
        }

        /// <summary>Lets go of what the native world was using, once that is gone.</summary>
        internal void Release()
        {
            handle = null;
            wary_pool_destroy(pool);
            pool = null;
            foreach (Context context in contexts.Values)
                context.Dispose();
            contexts.Clear();
            ReplaceSink(null);
        }

        internal void Check(int status)
        {
            Guard.Rethrow();
            if (status != WARY_OK)
                throw new WaryException((Status)status, Utf8.Read(wary_world_error(handle)));
        }

        /// <summary>For a name that may be new to the world.</summary>
        private uint Add(NameRef name) => (uint)(name.Text == null ? name.Id : Intern(name.Text));

        /// <summary>For a sense or selector. It adds no name, so reads stay reads.</summary>
        private uint Known(NameRef name)
        {
            NameId id = Find(name);
            return id != NameId.None || name.Text == null
                ? (uint)id
                : throw new WaryException(Status.NotFound, $"no sense or selector is called \"{name.Text}\"");
        }

        private NameId Find(NameRef name)
        {
            if (name.Text == null)
                return name.Id;
            if (Encoding.UTF8.GetByteCount(name.Text) > WARY_MAX_NAME_BYTES)
                return NameId.None;
            byte* bytes = stackalloc byte[WARY_MAX_NAME_BYTES + 1];
            Utf8.Write(name.Text, new Span<byte>(bytes, WARY_MAX_NAME_BYTES + 1));
            return (NameId)wary_name_find(Handle, bytes);
        }
    }
}
