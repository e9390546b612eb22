using System;
using System.Collections.Generic;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>
    /// Plays a recording from any platform in a world of its own. The recording answers in place of the game's rays
    /// and functions, and knows only what they were asked.
    /// </summary>
    public sealed unsafe class Replay : IDisposable
    {
        /// <summary>An address for an empty span, so that C reports an empty recording rather than a NULL.</summary>
        internal static readonly byte[] NoBytes = { 0 };

        private static readonly Thunk<wary_tune_fn> Tune = new(CallTune);

        private readonly Context context;
        private Action<World>? tune;
        private wary_replay* handle;

        /// <summary>Stands before the first step. A recording that was cut short plays up to the cut.</summary>
        public Replay(ReadOnlySpan<byte> recording, ReplayDef? def = null)
        {
            using var arena = new Arena();
            byte* message = stackalloc byte[WARY_MESSAGE_BYTES];
            wary_replay* made;
            int status;
            fixed (byte* first = recording.IsEmpty ? NoBytes : recording)
                status = wary_replay_create(
                    first, (ulong)recording.Length, arena.Def(def), &made, message, WARY_MESSAGE_BYTES);
            handle = status == WARY_OK ? made : throw new WaryException((Status)status, Utf8.Read(message));
            World = new World(wary_replay_world(handle));
            context = new Context(this);
        }

        /// <summary>
        /// Ask it anything and handle its events; a change to it makes the replay diverge. Actors have the game's ids
        /// and <c>UserData</c>, so a handle or pointer kept there means nothing here. Its names' ids are its own.
        /// </summary>
        public World World { get; }

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public wary_replay* Handle => handle != null ? handle : throw new ObjectDisposedException(nameof(Replay));

        /// <summary>Where it stands, and the first steps that diverged or asked what the game never answered.</summary>
        public ReplayProgress Progress => ProgressOf(Handle, World);

        /// <summary>Whether these bytes start as a recording does. The first 8 are enough.</summary>
        public static bool IsRecording(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
                return wary_is_recording(first, (ulong)bytes.Length) != 0;
        }

        /// <summary>Plays the game's next step and raises its events. False if there is none.</summary>
        public bool Step()
        {
            World.RefuseInHandler();
            int status = wary_replay_step(Handle);
            if (status == WARY_NOT_FOUND)
                return false;
            FinishMove(status);
            World.RaiseEvents(null);
            return true;
        }

        /// <summary>Goes to <see cref="StepAt"/> a time, forwards or back, without raising events.</summary>
        public void Seek(double time) => SeekStep(StepAt(time));

        /// <summary>
        /// Goes to the end of a step, or to the start for 0. A game that loads or rolls back repeats times, but not
        /// the numbers of steps.
        /// </summary>
        public void SeekStep(uint step)
        {
            World.RefuseInHandler();
            FinishMove(wary_replay_seek(Handle, step));
        }

        /// <summary>The first step that ends at or after a time on the game's clock, or the nearest there is.</summary>
        public uint StepAt(double time) =>
            double.IsNaN(time) ? throw new ArgumentException("time is NaN") : wary_replay_step_at(Handle, time);

        /// <summary>The game's clock at the end of a step, or at the start for 0.</summary>
        public double TimeAt(uint step) => wary_replay_time_at(Handle, step);

        /// <summary>
        /// What if: plays the same calls with other tuning from the present step on. The
        /// function changes the world's profiles and nothing else, and runs again whenever the game makes or changes
        /// one. Null goes back to the game's own tuning, and so does a failure here.
        /// </summary>
        public void Retune(Action<World>? tuning)
        {
            World.RefuseInHandler();
            Guard.RefuseInside("retune a replay");
            tune = tuning;
            try
            {
                FinishMove(wary_replay_retune(Handle, tuning == null ? IntPtr.Zero : Tune.Pointer, context.Pointer));
            }
            catch when (tuning != null && handle != null)
            {
                Retune(null);
                throw;
            }
        }

        /// <summary>The name of every actor that the recording ever has, such as "guard" or "guard@7".</summary>
        public IReadOnlyList<string> GetCast() =>
            Lists.Until(null, index => Utf8.Read(wary_replay_cast_at(Handle, index)))!;

        /// <summary>The actor that has this name at the present step, or last had it; none if none has yet.</summary>
        public ActorId IdOf(string name)
        {
            using var arena = new Arena();
            return (ActorId)wary_replay_id(Handle, arena.Text(name));
        }

        /// <summary>The name of an actor, destroyed or not; "" for any other id.</summary>
        public string NameOf(ActorId actor) => Utf8.Read(wary_replay_name(Handle, (ulong)actor))!;

        /// <summary>Disposes its world too. A callback may not.</summary>
        public void Dispose()
        {
            if (handle == null)
                return;
            Guard.RefuseInside("dispose a replay");
            wary_replay_destroy(handle);
            handle = null;
            World.Release();
            context.Dispose();
        }

        internal static ReplayProgress ProgressOf(wary_replay* replay, World world)
        {
            ReplayProgress progress;
            world.Check(wary_replay_get(replay, (wary_replay_progress*)&progress, (uint)sizeof(ReplayProgress)));
            return progress;
        }

        private void FinishMove(int status)
        {
            World.Check(status);
            World.FetchEvents();
        }

        [MonoPInvokeCallback(typeof(wary_tune_fn))]
        private static int CallTune(void* context, wary_world* world)
        {
            var guard = Guard.Enter();
            int status = WARY_INVALID;
            try
            {
                var replay = Guard.Target<Replay>(context);
                replay.tune!(replay.World);
                status = WARY_OK;
            }
            catch (Exception exception) { guard.Keep(exception); }
            guard.Leave();
            return status;
        }
    }
}
