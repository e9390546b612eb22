using System;
using System.Collections.Generic;
using System.Linq;

namespace Wary
{
    /// <summary>Triangles with the names by which a mesh entry's <c>parts</c> can pick them.</summary>
    public sealed class MeshPart
    {
        public MeshPart(MeshData triangles) => Triangles = triangles;

        public MeshData Triangles { get; }

        /// <summary>The names of its node and of the nodes above it.</summary>
        public IReadOnlyList<string> Nodes { get; set; } = Array.Empty<string>();

        public string? Material { get; set; }

        /// <summary>For <see cref="WaryFile.CheckLevel"/>.</summary>
        public bool Transparent { get; set; }
    }

    // What only a scenario's mesh reader can say of a mesh.
    public sealed partial class MeshData
    {
        /// <summary>Empty, unless it was made by <see cref="FromParts"/>.</summary>
        public IReadOnlyList<MeshPart> Parts { get; private set; } = Array.Empty<MeshPart>();

        /// <summary>If a scenario's up is the other axis, its player turns the mesh to stand upright.</summary>
        public UpAxis? Up { get; set; }

        /// <summary>One mesh of all the parts, which remembers their names.</summary>
        public static MeshData FromParts(IEnumerable<MeshPart> parts)
        {
            MeshPart[] all = parts.ToArray();
            var indices = new List<int>();
            int first = 0;
            foreach (MeshData part in all.Select(part => part.Triangles))
            {
                indices.AddRange((part.Indices ?? Enumerable.Range(0, part.Vertices.Length)).Select(i => first + i));
                first += part.Vertices.Length;
            }
            var vertices = all.SelectMany(part => part.Triangles.Vertices);
            return new MeshData(vertices.ToArray(), indices.ToArray()) { Parts = all };
        }
    }
}
