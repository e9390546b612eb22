using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        /// <summary>A hash of all changing state: the same for the same inputs on every platform.</summary>
        public ulong GetHash() => wary_world_hash(Handle);

        /// <summary>A portable save. It holds no meshes or functions, and only profiles with <c>InSaves</c>.</summary>
        public byte[] Save()
        {
            ulong length;
            Check(wary_save(Handle, null, 0, &length));
            var bytes = new byte[length];
            fixed (byte* first = bytes)
                Check(wary_save(Handle, first, length, &length));
            return bytes;
        }

        /// <summary>
        /// Replaces the world's state with a save's. Create its profiles and meshes first, other than those that it
        /// holds, such as the profiles that <see cref="WaryFile.Apply"/> derived.
        /// </summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            RefuseInHandler();
            fixed (byte* first = save)
                Check(wary_load(Handle, first, (ulong)save.Length));
            FetchEvents();
        }

        /// <summary>
        /// The profiles and meshes that a save uses. It loads if each is <c>InWorld</c> or <c>InSave</c>.
        /// </summary>
        public int GetSaveNeeds(ReadOnlySpan<byte> save, Span<SaveNeed> needs)
        {
            uint count;
            fixed (byte* bytes = save)
            fixed (SaveNeed* first = needs)
                Check(wary_save_needs(Handle, bytes, (ulong)save.Length,
                    (wary_need*)first, (uint)sizeof(SaveNeed), (uint)needs.Length, &count));
            return (int)count;
        }

        public SaveNeed[] GetSaveNeeds(ReadOnlySpan<byte> save)
        {
            var needs = new SaveNeed[GetSaveNeeds(save, Span<SaveNeed>.Empty)];
            GetSaveNeeds(save, needs);
            return needs;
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
