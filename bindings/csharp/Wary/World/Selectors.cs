using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        /// <summary>What a selector has chosen. A profile that names none has one called "focus".</summary>
        public Choice GetChoice(ActorId observer, NameRef selector)
        {
            Choice choice;
            GetChoices(new Span<ActorId>(&observer, 1), selector, new Span<Choice>(&choice, 1));
            return choice;
        }

        /// <summary>One selector's choice for each observer, in one call.</summary>
        public void GetChoices(ReadOnlySpan<ActorId> observers, NameRef selector, Span<Choice> choices)
        {
            uint count = Bounds.Batch(observers.Length, choices.Length);
            fixed (ActorId* ids = observers)
            fixed (Choice* first = choices)
                Check(wary_choices_read(
                    Handle, (ulong*)ids, count, Known(selector), (wary_choice*)first, (uint)sizeof(Choice)));
        }

        /// <summary>Chooses one of a manual selector's candidates, or none.</summary>
        public void Select(ActorId observer, NameRef selector, ActorId target) =>
            Check(wary_select(Handle, (ulong)observer, Known(selector), (ulong)target));

        /// <summary>The records as the selector would rank them now: best first, then the rejected.</summary>
        public int GetCandidates(ActorId observer, NameRef selector, Span<Candidate> candidates)
        {
            uint count;
            fixed (Candidate* first = candidates)
                Check(wary_candidates(Handle, (ulong)observer, Known(selector),
                    (wary_candidate*)first, (uint)sizeof(Candidate), (uint)candidates.Length, &count));
            return (int)count;
        }

        public Candidate[] GetCandidates(ActorId observer, NameRef selector) =>
            Lists.All<Candidate>(candidates => GetCandidates(observer, selector, candidates));
    }
}
