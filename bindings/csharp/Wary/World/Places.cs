using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // Positions, such as cover. What a profile's place has chosen is the fact "NAME.position".
    public sealed unsafe partial class World
    {
        /// <summary>The candidates as the place would rank them now: best first, then the rejected.</summary>
        public int GetPlaceCandidates(ActorId observer, NameRef place, Span<PlaceCandidate> candidates)
        {
            uint count;
            fixed (PlaceCandidate* first = candidates)
                Check(wary_place_candidates(Handle, (ulong)observer, Known(place),
                    (wary_place_candidate*)first, (uint)sizeof(PlaceCandidate), (uint)candidates.Length, &count));
            return (int)count;
        }

        public PlaceCandidate[] GetPlaceCandidates(ActorId observer, NameRef place) =>
            Lists.All<PlaceCandidate>(candidates => GetPlaceCandidates(observer, place, candidates));

        /// <summary>
        /// Asks once for a position that an actor, which needs no profile, can walk to; null if there is none. It keeps
        /// off allies' places, but claims none. <paramref name="threat"/> stands in for those that the actor remembers,
        /// <paramref name="around"/> is the centre for <see cref="PlaceAround.Given"/>, and <paramref name="points"/>
        /// are more candidates, beside the generator's.
        /// </summary>
        public PlaceCandidate? FindPlace(
            ActorId actor, PlaceDef def, Vec3? threat = null, Vec3? around = null, ReadOnlySpan<Vec3> points = default)
        {
            using var arena = new Arena();
            return AskForPlace(actor, arena.Def(def), threat, around, points);
        }

        /// <summary>The same for a preset, such as "cover". It allocates nothing.</summary>
        public PlaceCandidate? FindPlace(ActorId actor,
            string preset, Vec3? threat = null, Vec3? around = null, ReadOnlySpan<Vec3> points = default) =>
            AskForPlace(actor, PlacePresets.Find(preset), threat, around, points);

        private PlaceCandidate? AskForPlace(
            ActorId actor, wary_place_def* def, Vec3? threat, Vec3? around, ReadOnlySpan<Vec3> points)
        {
            wary_place_query_def query;
            wary_place_query_def_init(&query, (uint)sizeof(wary_place_query_def));
            query.actor = (ulong)actor;
            Unset.Write(threat, query.threat);
            Unset.Write(around, query.around);
            PlaceCandidate found;
            fixed (Vec3* first = points)
                Check(wary_place_find(Handle, def, &query, (double*)first, (uint)points.Length,
                    (wary_place_candidate*)&found, (uint)sizeof(PlaceCandidate)));
            return found.Chosen ? found : (PlaceCandidate?)null;
        }
    }
}
