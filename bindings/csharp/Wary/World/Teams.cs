using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // A team as a whole: what it knows, what it can see, and a base-wide alarm.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// For each target that a team knows of, the record of the member that places it best, with the highest meter.
        /// </summary>
        public int GetTeamRecords(NameRef team, Span<Record> records)
        {
            uint count;
            fixed (Record* first = records)
                Check(wary_team_records(
                    Handle, Add(team), (wary_record*)first, (uint)sizeof(Record), (uint)records.Length, &count));
            return FinishRecords(records, count);
        }

        public Record[] GetTeamRecords(NameRef team) => Lists.All<Record>(records => GetTeamRecords(team, records));

        /// <summary>
        /// Fog of war: the strength with which an observer's sight would see a point <paramref name="height"/> metres
        /// above each position; 0 where it would not.
        /// </summary>
        public void GetView(ActorId observer, ReadOnlySpan<Vec3> positions, Span<double> strengths, double height = 0)
        {
            uint count = Bounds.Batch(positions.Length, strengths.Length);
            fixed (Vec3* places = positions)
            fixed (double* first = strengths)
                Check(wary_observer_sees(Handle, (ulong)observer, (double*)places, height, first, count));
        }

        /// <summary><see cref="GetView"/>, by whichever member sees each position best.</summary>
        public void GetTeamView(NameRef team, ReadOnlySpan<Vec3> positions, Span<double> strengths, double height = 0)
        {
            uint count = Bounds.Batch(positions.Length, strengths.Length);
            fixed (Vec3* places = positions)
            fixed (double* first = strengths)
                Check(wary_team_sees(Handle, Add(team), (double*)places, height, first, count));
        }

        /// <summary><see cref="SetWariness"/> for every member whose profile has a wariness.</summary>
        public void SetTeamWariness(NameRef team, double? wariness = null, double? floor = null) =>
            Check(wary_team_set_wariness(Handle, Add(team), wariness ?? WARY_UNSET, floor ?? WARY_UNSET));
    }
}
