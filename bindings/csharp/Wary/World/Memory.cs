using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // The calls that change a record take effect at once; their events come with the next step's.
    public sealed unsafe partial class World
    {
        /// <summary>What an observer knows of a target. Without a record, <c>Known</c> is false.</summary>
        public Record GetRecord(ActorId observer, ActorId target)
        {
            Record record;
            Check(wary_record_get(Handle, (ulong)observer, (ulong)target, (wary_record*)&record, (uint)sizeof(Record)));
            record.Score = Unset.OrNaN(record.Score);
            return record;
        }

        /// <summary>An observer's records, oldest first.</summary>
        public int GetRecordsOf(ActorId observer, Span<Record> records)
        {
            uint count;
            fixed (Record* first = records)
                Check(wary_records_of(
                    Handle, (ulong)observer, (wary_record*)first, (uint)sizeof(Record), (uint)records.Length, &count));
            return FinishRecords(records, count);
        }

        public Record[] GetRecordsOf(ActorId observer) => Lists.All<Record>(records => GetRecordsOf(observer, records));

        /// <summary>Everyone's record of one actor, for a stealth HUD.</summary>
        public int GetRecordsAbout(ActorId target, Span<Record> records)
        {
            uint count;
            fixed (Record* first = records)
                Check(wary_records_about(
                    Handle, (ulong)target, (wary_record*)first, (uint)sizeof(Record), (uint)records.Length, &count));
            return FinishRecords(records, count);
        }

        public Record[] GetRecordsAbout(ActorId target) =>
            Lists.All<Record>(records => GetRecordsAbout(target, records));

        /// <summary>One sense's latest stimulus in a record.</summary>
        public Entry GetEntry(ActorId observer, ActorId target, NameRef sense)
        {
            Entry entry;
            Check(wary_entry_get(
                Handle, (ulong)observer, (ulong)target, Known(sense), (wary_entry*)&entry, (uint)sizeof(Entry)));
            return entry;
        }

        /// <summary>
        /// Where the target would be <paramref name="ahead"/> seconds from now, give or take a radius in metres, had it
        /// kept its last seen velocity for at most <paramref name="limit"/> seconds. Null without a position.
        /// </summary>
        public (Vec3 Position, double Radius)? Predict(ActorId observer, ActorId target, double ahead, double limit)
        {
            Vec3 position;
            double radius;
            int status = wary_record_predict(
                Handle, (ulong)observer, (ulong)target, ahead, limit, (double*)&position, &radius);
            return Found(status) ? (position, radius) : ((Vec3, double)?)null;
        }

        public void IncreaseAwareness(
            ActorId observer, ActorId target, double amount, double max = 1, Vec3? position = null)
        {
            Vec3 room;
            Check(wary_awareness_increase(
                Handle, (ulong)observer, (ulong)target, amount, max, Unset.Pointer(position, &room)));
        }

        public void DecreaseAwareness(ActorId observer, ActorId target, double amount) =>
            Check(wary_awareness_decrease(Handle, (ulong)observer, (ulong)target, amount));

        public void SetAwareness(ActorId observer, ActorId target, double value, Vec3? position = null)
        {
            Vec3 room;
            Check(wary_awareness_set(Handle, (ulong)observer, (ulong)target, value, Unset.Pointer(position, &room)));
        }

        /// <summary>
        /// Sets an observer's wariness, and the floor that it fades to, each from 0 to 1. What is left out keeps its
        /// value. The blackboard reads them.
        /// </summary>
        public void SetWariness(ActorId observer, double? wariness = null, double? floor = null) =>
            Check(wary_wariness_set(Handle, (ulong)observer, wariness ?? WARY_UNSET, floor ?? WARY_UNSET));

        /// <summary>Forgets one target, or all of them. A tracked target stays tracked.</summary>
        public void Forget(ActorId observer, ActorId target = default) =>
            Check(wary_forget(Handle, (ulong)observer, (ulong)target));

        /// <summary>A tracked target always has a record. Under manual tracking no other is sensed.</summary>
        public void Track(ActorId observer, ActorId target) =>
            Check(wary_track(Handle, (ulong)observer, (ulong)target));

        /// <summary>Forgets the target too.</summary>
        public void Untrack(ActorId observer, ActorId target) =>
            Check(wary_untrack(Handle, (ulong)observer, (ulong)target));

        private bool Found(int status)
        {
            Check(status == WARY_NOT_FOUND ? WARY_OK : status);
            return status == WARY_OK;
        }

        /// <summary>A score that a replay cannot tell is NaN. Returns the count.</summary>
        private static int FinishRecords(Span<Record> records, uint count)
        {
            foreach (ref Record record in records.Slice(0, Math.Min(records.Length, (int)count)))
                record.Score = Unset.OrNaN(record.Score);
            return (int)count;
        }
    }
}
