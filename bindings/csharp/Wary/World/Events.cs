using System;
using System.Runtime.ExceptionServices;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        private const int LeastEventRoom = 64;
        // A burst is over once this many steps in a row have left most of its room empty. A small one keeps its room,
        // so that a steady game makes no garbage.
        private const int LeastBurstRoom = 16384, CalmSteps = 120;

        private PerceptionEvent[] events = new PerceptionEvent[LeastEventRoom];
        private int eventCount;
        private int stepsSinceBurst;
        private bool raising;

        /// <summary>A contact began. <c>Name</c> is the sense.</summary>
        public event Action<PerceptionEvent>? Sensed;

        /// <summary>A contact ended, for a <c>Reason</c>. <c>Name</c> is the sense.</summary>
        public event Action<PerceptionEvent>? Lost;

        /// <summary>A sense's memory of the target ran out. <c>Name</c> is the sense.</summary>
        public event Action<PerceptionEvent>? Expired;

        /// <summary>A meter went from <c>FromStage</c> to <c>ToStage</c>.</summary>
        public event Action<PerceptionEvent>? StageChanged;

        /// <summary>A record ended, for a <c>Reason</c>.</summary>
        public event Action<PerceptionEvent>? Forgotten;

        /// <summary>The selector <c>Name</c> chose <c>Target</c>, perhaps none, in place of <c>Other</c>.</summary>
        public event Action<PerceptionEvent>? TargetChanged;

        /// <summary>The selector <c>Name</c> now says <c>Engage</c>.</summary>
        public event Action<PerceptionEvent>? EngageChanged;

        /// <summary>Word of the target arrived from <c>Other</c>.</summary>
        public event Action<PerceptionEvent>? Relayed;

        /// <summary>The observer noticed the evidence <c>Name</c>.</summary>
        public event Action<PerceptionEvent>? EvidenceFound;

        /// <summary>A noise, hit or custom stimulus reached the sense <c>Name</c>, which has StimulusEvents.</summary>
        public event Action<PerceptionEvent>? StimulusReceived;

        /// <summary>The sense <c>Name</c> looked at where the target was remembered, and found nobody.</summary>
        public event Action<PerceptionEvent>? TargetMissing;

        /// <summary>The observer joined a search. <c>Position</c> is where the news put the target.</summary>
        public event Action<PerceptionEvent>? SearchBegan;

        /// <summary>The observer left its search, for a <c>Reason</c>.</summary>
        public event Action<PerceptionEvent>? SearchEnded;

        /// <summary>The place <c>Name</c> chose <c>Position</c>, or without <c>HasPosition</c> has none now.</summary>
        public event Action<PerceptionEvent>? PlaceChanged;

        /// <summary>The events of the latest step, in order of time, until the next step or restore.</summary>
        public ReadOnlySpan<PerceptionEvent> Events => events.AsSpan(0, eventCount);

        /// <summary>
        /// Advances by <paramref name="dt"/> seconds, then raises the events. Handlers may change the world, but not
        /// step or restore it. If a handler or callback throws, every event is still raised before the first such
        /// exception comes out of here.
        /// </summary>
        public void Step(double dt)
        {
            RefuseInHandler();
            ulong before = Steps;
            int status = wary_step(Handle, dt);
            ExceptionDispatchInfo? failure = null;
            try
            {
                Check(status);
            }
            catch (Exception exception) when (status == WARY_OK || Steps != before)
            {
                failure = ExceptionDispatchInfo.Capture(exception);
            }
            RaiseEvents(failure);
        }

        internal void RefuseInHandler()
        {
            if (raising)
                throw new WaryException(Status.Busy, "an event handler cannot step or restore its world");
        }

        internal void FetchEvents()
        {
            while ((eventCount = ReadEvents()) > events.Length)
                events = new PerceptionEvent[2 * eventCount];
            bool isOversized = events.Length >= LeastBurstRoom && eventCount < events.Length / 8;
            stepsSinceBurst = isOversized ? stepsSinceBurst + 1 : 0;
            if (stepsSinceBurst >= CalmSteps)
                ShrinkEvents();
        }

        /// <summary>Raises a step's events, then throws the step's failure or else the first handler's.</summary>
        internal void RaiseEvents(ExceptionDispatchInfo? failure)
        {
            FetchEvents();
            raising = true;
            // A handler may have disposed the world.
            for (int i = 0; i < eventCount && handle != null; i++)
            {
                try
                {
                    HandlersOf(events[i].Type)?.Invoke(events[i]);
                }
                catch (Exception exception)
                {
                    failure ??= ExceptionDispatchInfo.Capture(exception);
                }
            }
            raising = false;
            failure?.Throw();
        }

        /// <summary>Keeps the latest step's events, which handlers may be part of the way through.</summary>
        private void ShrinkEvents()
        {
            Array.Resize(ref events, Math.Min(events.Length, Math.Max(LeastEventRoom, 2 * eventCount)));
            stepsSinceBurst = 0;
        }

        private int ReadEvents()
        {
            uint count;
            fixed (PerceptionEvent* first = events)
                Check(wary_events_read(
                    Handle, (wary_event*)first, (uint)sizeof(PerceptionEvent), (uint)events.Length, &count));
            return (int)count;
        }

        private Action<PerceptionEvent>? HandlersOf(PerceptionEventType type) => type switch
        {
            PerceptionEventType.Sensed => Sensed,
            PerceptionEventType.Lost => Lost,
            PerceptionEventType.Expired => Expired,
            PerceptionEventType.Stage => StageChanged,
            PerceptionEventType.Forgotten => Forgotten,
            PerceptionEventType.Target => TargetChanged,
            PerceptionEventType.Engage => EngageChanged,
            PerceptionEventType.Relayed => Relayed,
            PerceptionEventType.Evidence => EvidenceFound,
            PerceptionEventType.Stimulus => StimulusReceived,
            PerceptionEventType.Missing => TargetMissing,
            PerceptionEventType.SearchBegan => SearchBegan,
            PerceptionEventType.SearchEnded => SearchEnded,
            PerceptionEventType.Place => PlaceChanged,
            _ => null,
        };
    }
}
