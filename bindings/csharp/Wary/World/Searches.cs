using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // Where allies believe that someone who got away could be, and where each of them should go and look.
    public sealed unsafe partial class World
    {
        /// <summary>An observer's part in a search. All is 0 unless it is <c>Active</c>.</summary>
        public Search GetSearch(ActorId observer)
        {
            Search search;
            GetSearches(new Span<ActorId>(&observer, 1), new Span<Search>(&search, 1));
            return search;
        }

        /// <summary>That of each observer, in one call.</summary>
        public void GetSearches(ReadOnlySpan<ActorId> observers, Span<Search> searches)
        {
            uint count = Bounds.Batch(observers.Length, searches.Length);
            fixed (ActorId* ids = observers)
            fixed (Search* first = searches)
                Check(wary_searches_read(Handle, (ulong*)ids, count, (wary_search*)first, (uint)sizeof(Search)));
        }

        /// <summary>The pieces of floor that an observer's search has spread to; none unless it is searching.</summary>
        public int GetBelief(ActorId observer, Span<Belief> beliefs)
        {
            uint count;
            fixed (Belief* first = beliefs)
                Check(wary_search_belief(
                    Handle, (ulong)observer, (wary_belief*)first, (uint)sizeof(Belief), (uint)beliefs.Length, &count));
            return (int)count;
        }

        public Belief[] GetBelief(ActorId observer) => Lists.All<Belief>(beliefs => GetBelief(observer, beliefs));

        /// <summary>Calls an observer off its search. It starts no other until it has fresh news.</summary>
        public void StopSearch(ActorId observer) => Check(wary_search_stop(Handle, (ulong)observer));
    }
}
