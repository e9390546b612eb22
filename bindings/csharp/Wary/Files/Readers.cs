using System;
using System.Linq;
using System.Numerics;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>
    /// How the file library fetches text and meshes. What a reader throws becomes a fault at that place.
    /// </summary>
    internal static unsafe class Readers
    {
        public static readonly Thunk<wary_read_fn> Text = new(ReadText);
        public static readonly Thunk<wary_read_fn> Mesh = new(ReadMesh);

        public static void ReplyWithMesh(wary_reply* reply, MeshData mesh)
        {
            if (mesh.Up is UpAxis up)
                wary_reply_up(reply, (int)up);
            foreach (MeshPart part in mesh.Parts.DefaultIfEmpty(new MeshPart(mesh)))
                ReplyWithPart(reply, part);
        }

        private static void ReplyWithPart(wary_reply* reply, MeshPart part)
        {
            using var arena = new Arena();
            var nodes = new byte*[part.Nodes.Count];
            for (int i = 0; i < nodes.Length; i++)
                nodes[i] = arena.Text(part.Nodes[i]);
            MeshData mesh = part.Triangles;
            fixed (byte** names = nodes)
            fixed (Vector3* vertices = mesh.Vertices)
            fixed (int* indices = mesh.Indices)
            {
                var def = MeshData.Describe(vertices, mesh.Vertices.Length, indices, mesh.Indices?.Length ?? 0);
                wary_reply_part(
                    reply, &def, names, (uint)nodes.Length, arena.Text(part.Material), part.Transparent ? 1 : 0);
            }
        }

        public static void ReplyWithBytes(wary_reply* reply, byte[] bytes)
        {
            fixed (byte* first = bytes)
                wary_reply_text(reply, first, (uint)bytes.Length);
        }

        public static void ReplyWithFailure(wary_reply* reply, Exception exception)
        {
            using var arena = new Arena();
            wary_reply_failure(reply, arena.Text(exception.Message.Replace('\0', ' ')));
        }

        [MonoPInvokeCallback(typeof(wary_read_fn))]
        private static void ReadMesh(void* context, byte* path, wary_reply* reply)
        {
            try { ReplyWithMesh(reply, Guard.Target<Func<string, MeshData>>(context)(Utf8.Read(path)!)); }
            catch (Exception exception) { ReplyWithFailure(reply, exception); }
        }

        [MonoPInvokeCallback(typeof(wary_read_fn))]
        private static void ReadText(void* context, byte* path, wary_reply* reply)
        {
            try { ReplyWithBytes(reply, Guard.Target<Func<string, byte[]>>(context)(Utf8.Read(path)!)); }
            catch (Exception exception) { ReplyWithFailure(reply, exception); }
        }
    }
}
