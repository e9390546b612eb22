using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        /// <summary>A blackboard key, such as "stage", "focus.target" or "ears.position".</summary>
        public Fact GetFact(ActorId observer, NameRef key)
        {
            Fact fact;
            GetFacts(new Span<ActorId>(&observer, 1), key, new Span<Fact>(&fact, 1));
            return fact;
        }

        /// <summary>One key of each observer, in one call.</summary>
        public void GetFacts(ReadOnlySpan<ActorId> observers, NameRef key, Span<Fact> facts)
        {
            uint count = Bounds.Batch(observers.Length, facts.Length);
            NameId name = Find(key);
            bool neverSet = name == NameId.None && key.Text != null;
            // Any key will do to have the observers checked.
            name = neverSet ? Find("stage") : name;
            fixed (ActorId* ids = observers)
            fixed (Fact* first = facts)
                Check(wary_blackboard_read(
                    Handle, (ulong*)ids, count, (uint)name, (wary_value*)first, (uint)sizeof(Fact)));
            if (neverSet)
                facts.Slice(0, (int)count).Clear();
        }

        /// <summary>Writes a key of the host's own; the default value removes it.</summary>
        public void SetFact(ActorId observer, NameRef key, Fact value) =>
            Check(wary_blackboard_set(Handle, (ulong)observer, Add(key), (wary_value*)&value, (uint)sizeof(Fact)));

        /// <summary>The built-in keys of the observer's profile, then the host's.</summary>
        public int GetFactKeys(ActorId observer, Span<NameId> keys)
        {
            uint count;
            fixed (NameId* first = keys)
                Check(wary_blackboard_keys(Handle, (ulong)observer, (uint*)first, (uint)keys.Length, &count));
            return (int)count;
        }

        public NameId[] GetFactKeys(ActorId observer) => Lists.All<NameId>(keys => GetFactKeys(observer, keys));
    }
}
