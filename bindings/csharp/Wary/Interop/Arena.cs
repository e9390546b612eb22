using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Wary.Raw;

namespace Wary
{
    internal unsafe interface IDef<TRaw> where TRaw : unmanaged
    {
        void Write(TRaw* def, Arena arena);
    }

    /// <summary>Native copies of defs and text, which last for one call.</summary>
    internal sealed unsafe class Arena : IDisposable
    {
        private readonly List<IntPtr> blocks = new List<IntPtr>();

        public void Dispose()
        {
            blocks.ForEach(Marshal.FreeHGlobal);
            blocks.Clear();
        }

        /// <summary>Null for no items.</summary>
        public T* Allocate<T>(int count) where T : unmanaged
        {
            if (count == 0)
                return null;
            IntPtr block = Marshal.AllocHGlobal(checked(count * sizeof(T)));
            blocks.Add(block);
            return (T*)block;
        }

        public byte* Text(string? text)
        {
            if (text == null)
                return null;
            int size = Encoding.UTF8.GetByteCount(text) + 1;
            byte* bytes = Allocate<byte>(size);
            Utf8.Write(text, new Span<byte>(bytes, size));
            return bytes;
        }

        public TRaw* Def<TRaw>(IDef<TRaw>? def) where TRaw : unmanaged
        {
            TRaw* raw = Allocate<TRaw>(def == null ? 0 : 1);
            def?.Write(raw, this);
            return raw;
        }

        public TRaw* Defs<T, TRaw>(List<T>? defs, out uint count) where T : IDef<TRaw> where TRaw : unmanaged
        {
            TRaw* raw = AllocateFor<TRaw>(defs?.Count, out count);
            for (int i = 0; i < count; i++)
                (defs![i] ?? throw new ArgumentException($"{typeof(T).Name} {i} is null")).Write(raw + i, this);
            return raw;
        }

        public T* Values<T>(List<T>? values, out uint count) where T : unmanaged
        {
            T* raw = AllocateFor<T>(values?.Count, out count);
            for (int i = 0; i < count; i++)
                raw[i] = values![i];
            return raw;
        }

        public byte** Texts(List<string>? texts, out uint count)
        {
            var raw = (byte**)AllocateFor<IntPtr>(texts?.Count, out count);
            for (int i = 0; i < count; i++)
                raw[i] = Text(texts![i]);
            return raw;
        }

        public wary_attribute* Attributes(Dictionary<string, double>? attributes, out uint count)
        {
            wary_attribute* raw = AllocateFor<wary_attribute>(attributes?.Count, out count), next = raw;
            if (attributes != null)
                foreach (var (name, value) in attributes)
                    *next++ = new wary_attribute { name = Text(name), value = value };
            return raw;
        }

        private T* AllocateFor<T>(int? items, out uint count) where T : unmanaged
        {
            count = (uint)(items ?? 0);
            return Allocate<T>((int)count);
        }
    }
}
