using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // These run the code that decides on the world as it stands, and change nothing.
    public sealed unsafe partial class World
    {
        /// <summary>Why an observer does or does not perceive, notice and choose a target, as lines of text.</summary>
        public string Explain(ActorId observer, ActorId target) => Utf8.All(text =>
        {
            uint length;
            fixed (byte* first = text)
                Check(wary_explain(Handle, (ulong)observer, (ulong)target, first, (uint)text.Length, &length));
            return (int)length;
        });

        /// <summary>
        /// An observer's search, or why it has none, and each of its places with the best candidates, as lines of text.
        /// </summary>
        public string ExplainPlans(ActorId observer) => Utf8.All(text =>
        {
            uint length;
            fixed (byte* first = text)
                Check(wary_explain_plans(Handle, (ulong)observer, first, (uint)text.Length, &length));
            return (int)length;
        });

        /// <summary>One report for each sense. Hearing reports on the target's latest noise, or for no target, on the
        /// latest without a source.</summary>
        public SenseReport[] ExplainSenses(ActorId observer, ActorId target) => Lists.All<SenseReport>(reports =>
        {
            uint count;
            fixed (SenseReport* first = reports)
                Check(wary_explain_senses(Handle, (ulong)observer, (ulong)target,
                    (wary_sense_report*)first, (uint)sizeof(SenseReport), (uint)reports.Length, &count));
            foreach (ref SenseReport report in reports)
            {
                report.ConeStrength = Unset.OrNaN(report.ConeStrength);
                report.Visible = Unset.OrNaN(report.Visible);
                report.Lit = Unset.OrNaN(report.Lit);
            }
            return (int)count;
        });

        /// <summary>
        /// The points of the way round corners that a hearing sense's report tells of, from the noise to the ear.
        /// </summary>
        public Waypoint[] ExplainWay(ActorId observer, NameRef sense, ActorId target) => Lists.All<Waypoint>(points =>
        {
            uint count;
            fixed (Waypoint* first = points)
                Check(wary_explain_way(Handle, (ulong)observer, Known(sense), (ulong)target,
                    (wary_waypoint*)first, (uint)sizeof(Waypoint), (uint)points.Length, &count));
            return (int)count;
        });

        /// <summary>The latest noises, heard or missed, newest first, with a report for each hearing sense.</summary>
        public NoiseReport[] ExplainNoises(ActorId observer, double since = 0, bool withoutSource = false) =>
            Lists.All<NoiseReport>(reports =>
            {
                uint count;
                fixed (NoiseReport* first = reports)
                    Check(wary_explain_noises(Handle, (ulong)observer, since, withoutSource ? 1 : 0,
                        (wary_noise_report*)first, (uint)sizeof(NoiseReport), (uint)reports.Length, &count));
                return (int)count;
            });

        /// <summary>What each lamp that has the actor in range gives it, and what casts a shadow.</summary>
        public LampReport[] ExplainLamps(ActorId actor) => Lists.All<LampReport>(reports =>
        {
            uint count;
            fixed (LampReport* first = reports)
                Check(wary_explain_lamps(Handle, (ulong)actor,
                    (wary_lamp_report*)first, (uint)sizeof(LampReport), (uint)reports.Length, &count));
            return (int)count;
        });

        /// <summary>A warning if an actor's eye, where it now stands, is above the ceiling or inside a wall.</summary>
        public ProfileWarning? CheckEye(ActorId actor)
        {
            ProfileWarning warning;
            uint count;
            Check(wary_check_eye(
                Handle, (ulong)actor, (wary_warning*)&warning, (uint)sizeof(ProfileWarning), 1, &count));
            return count > 0 ? warning : (ProfileWarning?)null;
        }

        public MeterReport ExplainMeter(ActorId observer, ActorId target)
        {
            MeterReport report;
            Check(wary_explain_meter(
                Handle, (ulong)observer, (ulong)target, (wary_meter_report*)&report, (uint)sizeof(MeterReport)));
            report.SecondsToNext = Unset.OrNaN(report.SecondsToNext);
            return report;
        }

        /// <summary>One report for each selector.</summary>
        public SelectorReport[] ExplainSelectors(ActorId observer) => Lists.All<SelectorReport>(reports =>
        {
            uint count;
            fixed (SelectorReport* first = reports)
                Check(wary_explain_selectors(Handle, (ulong)observer,
                    (wary_selector_report*)first, (uint)sizeof(SelectorReport), (uint)reports.Length, &count));
            return (int)count;
        });

        /// <summary>
        /// A danger map: the seconds that the intruder could stand at each position before any observer reached the
        /// stage by sight or proximity; infinity where none would.
        /// </summary>
        public void GetExposure(ActorId intruder, Stage stage, ReadOnlySpan<Vec3> positions, Span<double> seconds)
        {
            uint count = Bounds.Batch(positions.Length, seconds.Length);
            fixed (Vec3* places = positions)
            fixed (double* first = seconds)
                Check(wary_exposure(Handle, (ulong)intruder, (int)stage, (double*)places, first, count));
        }

        // The ground, beliefs and candidate places run to thousands of drawings, so they must be asked for.
        private const DrawKind UsualKinds = DrawKind.All | DrawKind.Lamps | DrawKind.Ways;

        /// <summary>Lines, shapes and labels to draw, for one observer or for all.</summary>
        public int Draw(Span<Drawing> drawings,
            DrawKind kinds = UsualKinds, ActorId observer = default, bool linesOnly = false)
        {
            wary_draw_def def;
            wary_draw_def_init(&def, (uint)sizeof(wary_draw_def));
            def.kinds = (int)kinds;
            def.observer = (ulong)observer;
            def.lines_only = linesOnly ? 1 : 0;
            uint count;
            fixed (Drawing* first = drawings)
                Check(wary_draw(
                    Handle, &def, (wary_drawing*)first, (uint)sizeof(Drawing), (uint)drawings.Length, &count));
            return (int)count;
        }

        public Drawing[] Draw(
            DrawKind kinds = UsualKinds, ActorId observer = default, bool linesOnly = false) =>
            Lists.All<Drawing>(drawings => Draw(drawings, kinds, observer, linesOnly));
    }
}
