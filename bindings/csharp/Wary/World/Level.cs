using System;
using System.Numerics;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>Triangles: three indices to each, or without indices, the vertices in threes.</summary>
    public sealed partial class MeshData
    {
        public MeshData(Vector3[] vertices, int[]? indices = null) => (Vertices, Indices) = (vertices, indices);

        public Vector3[] Vertices { get; }

        public int[]? Indices { get; }

        internal static unsafe wary_mesh_def Describe(Vector3* vertices, int vertexCount, int* indices, int indexCount)
        {
            int corners = indices == null ? vertexCount : indexCount;
            if (corners % 3 != 0)
                throw new ArgumentException($"{corners} corners do not make whole triangles");
            wary_mesh_def def;
            wary_mesh_def_init(&def, (uint)sizeof(wary_mesh_def));
            def.vertices = (float*)vertices;
            def.vertex_count = (uint)vertexCount;
            def.indices = (uint*)indices;
            def.triangle_count = (uint)corners / 3;
            return def;
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Triangles for occluders to place: three indices to each, or without indices, the vertices in threes. A save
        /// finds its meshes by name, else by their triangles.
        /// </summary>
        public MeshId CreateMesh(
            ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices = default, string? name = null)
        {
            using var arena = new Arena();
            ulong mesh;
            fixed (Vector3* firstVertex = vertices)
            fixed (int* firstIndex = indices)
            {
                wary_mesh_def def = MeshData.Describe(firstVertex, vertices.Length, firstIndex, indices.Length);
                def.name = arena.Text(name);
                Check(wary_mesh_create(Handle, &def, &mesh));
            }
            return (MeshId)mesh;
        }

        /// <summary>Fails while an occluder places the mesh.</summary>
        public void DestroyMesh(MeshId mesh) => Check(wary_mesh_destroy(Handle, (ulong)mesh));

        public OccluderId CreateOccluder(OccluderDef def)
        {
            using var arena = new Arena();
            ulong occluder;
            Check(wary_occluder_create(Handle, arena.Def(def), &occluder));
            return (OccluderId)occluder;
        }

        public void DestroyOccluder(OccluderId occluder) => Check(wary_occluder_destroy(Handle, (ulong)occluder));

        public OccluderDef GetOccluder(OccluderId occluder)
        {
            wary_occluder_def def;
            Check(wary_occluder_get(Handle, (ulong)occluder, &def, (uint)sizeof(wary_occluder_def)));
            return new OccluderDef(&def);
        }

        public void UpdateOccluder(OccluderId occluder, OccluderDef def)
        {
            using var arena = new Arena();
            Check(wary_occluder_update(Handle, (ulong)occluder, arena.Def(def)));
        }

        /// <summary>
        /// Moves and turns an occluder, without rebuilding any mesh. What is left out keeps its value.
        /// </summary>
        public void PlaceOccluder(OccluderId occluder, Vec3? position = null, Quat? rotation = null)
        {
            Vec3 place;
            Quat turn;
            Check(wary_occluder_place(
                Handle, (ulong)occluder, Unset.Pointer(position, &place), Unset.Pointer(rotation, &turn)));
        }

        public void EnableOccluder(OccluderId occluder, bool enabled) =>
            Check(wary_occluder_enable(Handle, (ulong)occluder, enabled ? 1 : 0));

        public ZoneId CreateZone(ZoneDef def)
        {
            using var arena = new Arena();
            ulong zone;
            Check(wary_zone_create(Handle, arena.Def(def), &zone));
            return (ZoneId)zone;
        }

        public void DestroyZone(ZoneId zone) => Check(wary_zone_destroy(Handle, (ulong)zone));

        public ZoneDef GetZone(ZoneId zone)
        {
            wary_zone_def def;
            Check(wary_zone_get(Handle, (ulong)zone, &def, (uint)sizeof(wary_zone_def)));
            return new ZoneDef(&def);
        }

        public void UpdateZone(ZoneId zone, ZoneDef def)
        {
            using var arena = new Arena();
            Check(wary_zone_update(Handle, (ulong)zone, arena.Def(def)));
        }

        /// <summary>Sets the din that is everywhere.</summary>
        public void SetDin(double level) => Check(wary_world_set_din(Handle, level));

        /// <summary>Answers rays as the senses' are. Finding <c>Fraction</c> and <c>Blocker</c> takes longer.</summary>
        public void CastRays(Span<RayQuery> rays, bool findBlockers = false)
        {
            fixed (RayQuery* first = rays)
                Check(wary_rays_cast(
                    Handle, (wary_ray*)first, (uint)sizeof(RayQuery), (uint)rays.Length, findBlockers ? 1 : 0));
        }
    }
}
