using System;
using System.Runtime.ExceptionServices;
using System.Text;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>Plays a file's scenario, or a recording, in a world of its own, as the wary command does.</summary>
    public sealed unsafe partial class ScenarioPlayer : IDisposable
    {
        private const string NoReadMesh = "the player was given no PlayerDef.ReadMesh";

        private static readonly uint ErrorSize = (uint)sizeof(wary_file_error);
        private static readonly Thunk<wary_setup_fn> Setup = new(CallSetup);
        private static readonly Thunk<wary_read_fn> Reader = new(CallRead);

        private readonly WaryFile? file;
        private readonly Action<World>? setup;
        private readonly Func<string, MeshData>? readMesh;
        private readonly Context context;
        private wary_player* handle;

        public ScenarioPlayer(WaryFile file, PlayerDef? def = null)
            : this(file ?? throw new ArgumentNullException(nameof(file)), default, def)
        {
        }

        private ScenarioPlayer(WaryFile? file, ReadOnlySpan<byte> recording, PlayerDef? def)
        {
            using var arena = new Arena();
            wary_file* source = file == null ? null : file.Handle;
            wary_player_def* raw = arena.Def(def ??= new PlayerDef());
            (this.file, setup, readMesh, context) = (file, def.Setup, def.ReadMesh, new Context(this));
            raw->setup = Setup.Pointer;
            raw->read_mesh = Reader.Pointer;
            raw->context = context.Pointer;
            file?.Retain();
            wary_player* made = null;
            wary_file_error error;
            int status;
            fixed (byte* first = recording.IsEmpty ? Replay.NoBytes : recording)
                status = file != null
                    ? wary_player_create(source, raw, &made, &error, ErrorSize)
                    : wary_player_open(first, (ulong)recording.Length, raw, &made, &error, ErrorSize);
            handle = made;
            try
            {
                WaryFileException.Check(status, &error);
            }
            catch
            {
                Close();
                throw;
            }
            World ??= new World(wary_replay_world(wary_player_replay(handle)));
        }

        /// <summary>Read it, change a scenario's and handle its events, but let the player step it.</summary>
        public World World { get; private set; } = null!;

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public wary_player* Handle =>
            handle != null ? handle : throw new ObjectDisposedException(nameof(ScenarioPlayer));

        public ScenarioProgress Progress
        {
            get
            {
                ScenarioProgress progress;
                int status = wary_player_progress(Handle, (wary_progress*)&progress, (uint)sizeof(ScenarioProgress));
                WaryException.Check(status, "cannot read the player's progress");
                return progress;
            }
        }

        /// <summary>Walks the paths, applies the script, steps the world and raises its events.</summary>
        public void Step()
        {
            World.RefuseInHandler();
            ulong before = World.Steps;
            wary_file_error error;
            int status = wary_player_step(Handle, &error, ErrorSize);
            ExceptionDispatchInfo? failure = null;
            try
            {
                WaryFileException.Check(status, &error);
            }
            catch (Exception exception) when (World.Steps != before)
            {
                failure = ExceptionDispatchInfo.Capture(exception);
            }
            World.RaiseEvents(failure);
        }

        /// <summary>Goes to a time, forwards or back, without raising events.</summary>
        public void Seek(double time)
        {
            World.RefuseInHandler();
            wary_file_error error;
            WaryFileException.Check(wary_player_seek(Handle, time, &error, ErrorSize), &error);
            World.FetchEvents();
        }

        /// <summary>Likewise to the end of a step. A recording of a game that rolls back repeats times, but not these.</summary>
        public void SeekStep(uint step)
        {
            World.RefuseInHandler();
            wary_file_error error;
            WaryFileException.Check(wary_player_seek_step(Handle, step, &error, ErrorSize), &error);
            World.FetchEvents();
        }

        /// <summary>A save of the world together with the player's place.</summary>
        public byte[] Save()
        {
            RefuseForRecording("be saved; seek instead");
            ulong length;
            WaryException.Check(wary_player_save(Handle, null, 0, &length), "cannot save");
            var bytes = new byte[length];
            fixed (byte* first = bytes)
                WaryException.Check(wary_player_save(Handle, first, length, &length), "cannot save");
            return bytes;
        }

        public void Load(ReadOnlySpan<byte> save)
        {
            World.RefuseInHandler();
            wary_file_error error;
            fixed (byte* first = save)
                WaryFileException.Check(wary_player_load(Handle, first, (ulong)save.Length, &error, ErrorSize), &error);
            World.FetchEvents();
        }

        /// <summary>The JSON lines of the latest step, each ending in a newline.</summary>
        public string GetLines()
        {
            byte* text;
            uint length;
            WaryException.Check(wary_player_lines(Handle, &text, &length), "cannot write the lines");
            return length == 0 ? "" : Encoding.UTF8.GetString(text, (int)length);
        }

        /// <summary>Disposes its world too. A callback may not.</summary>
        public void Dispose()
        {
            if (handle == null)
                return;
            Guard.RefuseInside("dispose a player");
            Close();
        }

        private void Close()
        {
            wary_player_destroy(handle);
            handle = null;
            World?.Release();
            context.Dispose();
            file?.Release();
            KeepTuning(null);
        }

        // Meshes go into a world that has been set up, whereas a recording is read before there is one.
        private void Answer(string path, wary_reply* reply)
        {
            if (World == null)
                Readers.ReplyWithBytes(reply, file!.Read(path));
            else
                Readers.ReplyWithMesh(reply, (readMesh ?? throw new InvalidOperationException(NoReadMesh))(path));
        }

        [MonoPInvokeCallback(typeof(wary_setup_fn))]
        private static void CallSetup(void* context, wary_world* world)
        {
            var guard = Guard.Enter();
            try
            {
                var player = Guard.Target<ScenarioPlayer>(context);
                player.World = new World(world);
                player.setup?.Invoke(player.World);
            }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
        }

        [MonoPInvokeCallback(typeof(wary_read_fn))]
        private static void CallRead(void* context, byte* path, wary_reply* reply)
        {
            var guard = Guard.Enter();
            try { Guard.Target<ScenarioPlayer>(context).Answer(Utf8.Read(path)!, reply); }
            catch (Exception exception) { Readers.ReplyWithFailure(reply, exception); }
            guard.Leave();
        }
    }
}
