using System;
using System.Numerics;
using static Wary.Raw.Native;

namespace Wary
{
    // Listing what a world holds, for one that this program did not fill, such as a replay's.
    public sealed unsafe partial class World
    {
        public ProfileId[] GetProfiles() => AllOf<ProfileId>(DefKind.Profile);

        public MeshId[] GetMeshes() => AllOf<MeshId>(DefKind.Mesh);

        public OccluderId[] GetOccluders() => AllOf<OccluderId>(DefKind.Occluder);

        public ZoneId[] GetZones() => AllOf<ZoneId>(DefKind.Zone);

        public LampId[] GetLamps() => AllOf<LampId>(DefKind.Lamp);

        public LinkId[] GetLinks() => AllOf<LinkId>(DefKind.Link);

        /// <summary>For drawing: the corners, in threes, of a mesh's triangles that have an area.</summary>
        public Vector3[] GetTriangles(MeshId mesh) => Lists.All<Vector3>(corners =>
        {
            uint count;
            fixed (Vector3* first = corners)
                Check(wary_mesh_triangles(Handle, (ulong)mesh, (float*)first, (uint)corners.Length / 3, &count));
            return checked(3 * (int)count);
        });

        private T[] AllOf<T>(DefKind kind) where T : unmanaged, Enum => Lists.All<T>(ids =>
        {
            uint count;
            fixed (T* first = ids)
                Check(wary_world_list(Handle, (int)kind, (ulong*)first, (uint)ids.Length, &count));
            return (int)count;
        });
    }
}
