using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // Arguments in place of defs, so that reporting makes no garbage. One that is left out has the library's default,
    // and a position is then the source's. Every report lands at the start of the next step.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// A noise, which fades to nothing at its radius in metres. Give a source, a position or both.
        /// </summary>
        public void ReportNoise(
            ActorId source = default, Vec3? position = null, double? loudness = null, double? radius = null,
            NameRef tag = default, double? maxAwareness = null, double? duration = null, NameRef evidence = default)
        {
            wary_noise_def def;
            wary_noise_def_init(&def, (uint)sizeof(wary_noise_def));
            def.source = (ulong)source;
            Unset.Write(position, def.position);
            def.loudness = loudness ?? def.loudness;
            def.radius = radius ?? def.radius;
            def.tag = Add(tag);
            def.max_awareness = maxAwareness ?? def.max_awareness;
            def.duration = duration ?? def.duration;
            def.evidence = Add(evidence);
            Check(wary_report_noise(Handle, &def));
        }

        /// <summary>A hit, which the target's damage sense feels whatever is in the way.</summary>
        public void ReportHit(
            ActorId target, ActorId source = default, double? amount = null, Vec3? position = null,
            NameRef tag = default)
        {
            wary_hit_def def;
            wary_hit_def_init(&def, (uint)sizeof(wary_hit_def));
            def.target = (ulong)target;
            def.source = (ulong)source;
            def.amount = amount ?? def.amount;
            Unset.Write(position, def.position);
            def.tag = Add(tag);
            Check(wary_report_hit(Handle, &def));
        }

        /// <summary>A scent, which spreads and fades. Give a source, a position or both.</summary>
        public void ReportScent(
            ActorId source = default, Vec3? position = null, double? intensity = null, double? radius = null,
            double? growth = null, double? lifetime = null, NameRef tag = default, NameRef evidence = default)
        {
            wary_scent_def def;
            wary_scent_def_init(&def, (uint)sizeof(wary_scent_def));
            def.source = (ulong)source;
            Unset.Write(position, def.position);
            def.intensity = intensity ?? def.intensity;
            def.radius = radius ?? def.radius;
            def.growth = growth ?? def.growth;
            def.lifetime = lifetime ?? def.lifetime;
            def.tag = Add(tag);
            def.evidence = Add(evidence);
            Check(wary_report_scent(Handle, &def));
        }

        /// <summary>A stimulus for one custom sense of one observer.</summary>
        public void ReportStimulus(
            ActorId observer, NameRef sense, ActorId source = default, double? strength = null, Vec3? position = null,
            double? duration = null, double? maxAwareness = null, NameRef tag = default)
        {
            wary_stimulus_def def;
            wary_stimulus_def_init(&def, (uint)sizeof(wary_stimulus_def));
            def.observer = (ulong)observer;
            def.sense = Known(sense);
            def.source = (ulong)source;
            def.strength = strength ?? def.strength;
            Unset.Write(position, def.position);
            def.duration = duration ?? def.duration;
            def.max_awareness = maxAwareness ?? def.max_awareness;
            def.tag = Add(tag);
            Check(wary_report_stimulus(Handle, &def));
        }

        /// <summary>
        /// The scent left next after the one last smelled; null without one, or where the trail ends.
        /// </summary>
        public TrailPoint? NextOnTrail(ActorId observer, NameRef sense, ActorId target)
        {
            // A missing sense is a mistake, where a missing trail is not, but C gives both the same status.
            GetEntry(observer, target, sense);
            TrailPoint point;
            int status = wary_trail_next(Handle, (ulong)observer, Known(sense), (ulong)target,
                (wary_trail_point*)&point, (uint)sizeof(TrailPoint));
            return Found(status) ? point : (TrailPoint?)null;
        }

        /// <summary>
        /// Tells the sender's friends within a radius in metres all that it knows: only the nearest, if
        /// <paramref name="maxRecipients"/> is above 0. With <paramref name="newsOnly"/>, <see cref="Relayed"/> is
        /// raised only for a new target, a higher stage or another position. With a <paramref name="target"/>, it
        /// tells of that one alone.
        /// </summary>
        public void Relay(
            ActorId from, double? radius = null, double? delay = null, double? fidelity = null, int maxRecipients = 0,
            bool newsOnly = false, ActorId target = default)
        {
            wary_message_def def = Message(from, delay, fidelity, newsOnly, target);
            def.radius = radius ?? def.radius;
            def.max_recipients = maxRecipients;
            Check(wary_relay(Handle, &def));
        }

        /// <summary>
        /// The same as a shout, which goes round corners and has less reach through each wall or door.
        /// </summary>
        public void Shout(
            ActorId from, double radius, double? delay = null, double? fidelity = null, int maxRecipients = 0,
            bool newsOnly = false, ActorId target = default)
        {
            wary_message_def def = Message(from, delay, fidelity, newsOnly, target);
            (def.shout, def.radius, def.max_recipients) = (1, radius, maxRecipients);
            Check(wary_relay(Handle, &def));
        }

        /// <summary>Tells these observers all that the sender knows, or only of one target.</summary>
        public void RelayTo(
            ActorId from, ReadOnlySpan<ActorId> to, double? delay = null, double? fidelity = null,
            bool newsOnly = false, ActorId target = default)
        {
            wary_message_def def = Message(from, delay, fidelity, newsOnly, target);
            ulong nobody;
            fixed (ActorId* first = to)
            {
                // An empty span pins as null, which to C means every friend.
                def.to = to.IsEmpty ? &nobody : (ulong*)first;
                def.to_count = (uint)to.Length;
                Check(wary_relay(Handle, &def));
            }
        }

        // Assemblies built against release 1.0 call these two. With defaults, a short call would be ambiguous.
        public void Relay(ActorId from, double? radius, double? delay, double? fidelity) =>
            Relay(from, radius, delay, fidelity, maxRecipients: 0);

        public void RelayTo(ActorId from, ReadOnlySpan<ActorId> to, double? delay, double? fidelity) =>
            RelayTo(from, to, delay, fidelity, newsOnly: false);

        private static wary_message_def Message(
            ActorId from, double? delay, double? fidelity, bool newsOnly, ActorId target)
        {
            wary_message_def def;
            wary_message_def_init(&def, (uint)sizeof(wary_message_def));
            def.from = (ulong)from;
            def.delay = delay ?? def.delay;
            def.fidelity = fidelity ?? def.fidelity;
            def.news_only = newsOnly ? 1 : 0;
            def.target = (ulong)target;
            return def;
        }
    }
}
