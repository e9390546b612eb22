using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        /// <summary>A hash of all changing state: the same for the same inputs on every platform.</summary>
        public ulong GetHash() => wary_world_hash(Handle);

        /// <summary>A portable save. Meshes, profiles and functions stay outside it.</summary>
        public byte[] Save()
        {
            ulong length;
            Check(wary_save(Handle, null, 0, &length));
            var bytes = new byte[length];
            fixed (byte* first = bytes)
                Check(wary_save(Handle, first, length, &length));
            return bytes;
        }

        /// <summary>Replaces the world's state with a save's. Create its profiles and meshes first.</summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            RefuseInHandler();
            fixed (byte* first = save)
                Check(wary_load(Handle, first, (ulong)save.Length));
            FetchEvents();
        }
    }

    /// <summary>A copy of one world in memory, for rollback. Taking it again reuses its memory.</summary>
    public sealed unsafe class Checkpoint : IDisposable
    {
        private readonly World world;
        private wary_checkpoint* handle;

        /// <summary>It is empty until it is first taken.</summary>
        public Checkpoint(World world)
        {
            this.world = world ?? throw new ArgumentNullException(nameof(world));
            wary_checkpoint* made;
            world.Check(wary_checkpoint_create(world.Handle, &made));
            handle = made;
        }

        private wary_checkpoint* Handle =>
            handle != null ? handle : throw new ObjectDisposedException(nameof(Checkpoint));

        public void Take() => world.Check(wary_checkpoint_take(world.Handle, Handle));

        /// <summary>Fails if a profile or a placed mesh has changed since it was taken: use a save for that.</summary>
        public void Restore()
        {
            world.RefuseInHandler();
            world.Check(wary_checkpoint_restore(world.Handle, Handle));
            world.FetchEvents();
        }

        public void Dispose()
        {
            wary_checkpoint_destroy(handle);
            handle = null;
        }
    }
}
