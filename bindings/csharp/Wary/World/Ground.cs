using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    // Floors, and the openings between them, worked out from the occluders for walking and for sound.
    public sealed unsafe partial class World
    {
        public GroundDef GetGround()
        {
            wary_ground_def def;
            Check(wary_ground_get(Handle, &def, (uint)sizeof(wary_ground_def)));
            return new GroundDef(&def);
        }

        public void SetGround(GroundDef def)
        {
            using var arena = new Arena();
            Check(wary_ground_set(Handle, arena.Def(def)));
        }

        /// <summary>Caps the memory of its tiles, which starts at 64 MiB. No answer depends on it.</summary>
        public void SetGroundMemory(ulong bytes) => Check(wary_ground_set_memory(Handle, bytes));

        /// <summary>Builds the whole level's ground ahead of time, as on a loading screen.</summary>
        public void BuildGround() => Check(wary_ground_build(Handle, null, null));

        /// <summary>Builds every storey of the region between two corners.</summary>
        public void BuildGround(Vec3 min, Vec3 max) => Check(wary_ground_build(Handle, (double*)&min, (double*)&max));

        public GroundUsage GetGroundUsage()
        {
            GroundUsage usage;
            Check(wary_ground_usage_get(Handle, (wary_ground_usage*)&usage, (uint)sizeof(GroundUsage)));
            return usage;
        }

        /// <summary>The point that one could stand on at or under a position, or null.</summary>
        public Vec3? FindFloor(Vec3 position)
        {
            Vec3 floor;
            return Found(wary_ground_floor(Handle, (double*)&position, (double*)&floor)) ? floor : (Vec3?)null;
        }

        /// <summary>
        /// The walk between two places, through doors and links. It writes the points that fit, and
        /// <paramref name="count"/> gets how many there are. <paramref name="maxDistance"/> bounds the cost where there
        /// is no way.
        /// </summary>
        public Route FindRoute(
            Vec3 from, Vec3 to, Span<Waypoint> points, out int count, double maxDistance = double.PositiveInfinity)
        {
            Route route;
            uint total;
            fixed (Waypoint* first = points)
                Check(wary_ground_route(Handle, (double*)&from, (double*)&to, maxDistance,
                    (wary_route*)&route, (uint)sizeof(Route),
                    (wary_waypoint*)first, (uint)sizeof(Waypoint), (uint)points.Length, &total));
            count = (int)total;
            return route;
        }

        /// <summary>Its distance and outcome alone.</summary>
        public Route FindRoute(Vec3 from, Vec3 to, double maxDistance = double.PositiveInfinity) =>
            FindRoute(from, to, default, out _, maxDistance);

        public LinkId CreateLink(LinkDef def)
        {
            using var arena = new Arena();
            ulong link;
            Check(wary_link_create(Handle, arena.Def(def), &link));
            return (LinkId)link;
        }

        public void DestroyLink(LinkId link) => Check(wary_link_destroy(Handle, (ulong)link));

        public LinkDef GetLink(LinkId link)
        {
            wary_link_def def;
            Check(wary_link_get(Handle, (ulong)link, &def, (uint)sizeof(wary_link_def)));
            return new LinkDef(&def);
        }

        public void UpdateLink(LinkId link, LinkDef def)
        {
            using var arena = new Arena();
            Check(wary_link_update(Handle, (ulong)link, arena.Def(def)));
        }

        public void EnableLink(LinkId link, bool enabled) =>
            Check(wary_link_enable(Handle, (ulong)link, enabled ? 1 : 0));
    }
}
