using System;
using System.Linq;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // What a player does with recordings: making, playing, retuning and comparing them.
    public sealed unsafe partial class ScenarioPlayer
    {
        private WaryFile? tuning;

        /// <summary>For a recording, where it diverged or asked what the game never answered; otherwise null.</summary>
        public ReplayProgress? ReplayProgress =>
            IsOfRecording ? Replay.ProgressOf(wary_player_replay(Handle), World) : (ReplayProgress?)null;

        private bool IsOfRecording => wary_player_replay(Handle) != null;

        /// <summary>
        /// A player of a recording, with times on the game's clock. It cannot go past the end, save, load or take an
        /// actor.
        /// </summary>
        public static ScenarioPlayer Open(ReadOnlySpan<byte> recording, PlayerDef? def = null) =>
            new ScenarioPlayer(null, recording, def);

        /// <summary>The defaults for recording its world, with the cast in the player's order.</summary>
        public RecordingDef GetRecordingDef()
        {
            wary_recording_def def;
            wary_player_recording_def(Handle, &def, (uint)sizeof(wary_recording_def));
            return new RecordingDef(&def);
        }

        /// <summary>
        /// What if, for a recording: plays on from the present step with the profiles that a file
        /// writes. Null goes back to the game's own tuning, and so does a file that fits none of its profiles.
        /// </summary>
        public void Retune(WaryFile? profiles)
        {
            World.RefuseInHandler();
            Guard.RefuseInside("retune a player");
            wary_file_error error;
            int status = wary_player_retune(Handle, profiles == null ? null : profiles.Handle, &error, ErrorSize);
            World.FetchEvents();
            WaryFileException.Check(status, &error);
            KeepTuning(profiles);
        }

        /// <summary>
        /// Plays this player and another of the same movements side by side, from the step at which both stand and
        /// without raising events, and gives the rises of stage that came at other times. It stops at
        /// <paramref name="until"/>, the end, or a question that the game never answered.
        /// </summary>
        public StageChange[] Compare(ScenarioPlayer after, double until = double.PositiveInfinity)
        {
            wary_player* second = (after ?? throw new ArgumentNullException(nameof(after))).Handle;
            World.RefuseInHandler();
            after.World.RefuseInHandler();
            uint count;
            wary_file_error error;
            WaryFileException.Check(wary_player_compare(Handle, second, until, &count, &error, ErrorSize), &error);
            World.FetchEvents();
            after.World.FetchEvents();
            return Enumerable.Range(0, (int)count).Select(after.ChangeAt).ToArray();
        }

        private StageChange ChangeAt(int index)
        {
            StageChange change;
            int status = wary_player_change(Handle, (uint)index, (wary_change*)&change, (uint)sizeof(StageChange));
            WaryException.Check(status, "cannot read a change");
            return change;
        }

        /// <summary>The native player reads the file for as long as it is the tuning, disposed or not.</summary>
        private void KeepTuning(WaryFile? next)
        {
            next?.Retain();
            tuning?.Release();
            tuning = next;
        }

        private void RefuseForRecording(string act)
        {
            if (IsOfRecording)
                throw new WaryException(Status.Invalid, $"the player of a recording cannot {act}");
        }
    }
}
