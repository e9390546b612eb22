using System;
using System.Collections.Generic;
using Wary.Raw;

namespace Wary
{
    /// <summary>Copies the library's arrays into managed ones.</summary>
    internal static unsafe class Lists
    {
        /// <summary>Writes what fits, and returns how many items there are.</summary>
        public delegate int Fill<T>(Span<T> items);

        public static T[] All<T>(Fill<T> fill)
        {
            T[] items = Array.Empty<T>();
            int count;
            // Registered functions may answer differently the second time.
            while ((count = fill(items)) > items.Length)
                items = new T[count];
            Array.Resize(ref items, count);
            return items;
        }

        public static List<T> Until<T>(T end, Func<uint, T> itemAt)
        {
            var items = new List<T>();
            for (T item; !Equals(item = itemAt((uint)items.Count), end);)
                items.Add(item);
            return items;
        }

        public static List<T> Values<T>(T* values, uint count) where T : unmanaged =>
            new List<T>(new Span<T>(values, (int)count).ToArray());

        /// <summary>An array of defs is spaced by the size that its first one starts with.</summary>
        public static List<T> Defs<T>(Func<IntPtr, T> read, void* first, uint count)
        {
            var defs = new List<T>();
            for (uint i = 0; i < count; i++)
                defs.Add(read((IntPtr)((byte*)first + i * *(uint*)first)));
            return defs;
        }

        public static List<string> Texts(byte** texts, uint count)
        {
            var list = new List<string>();
            for (uint i = 0; i < count; i++)
                list.Add(Utf8.Read(texts[i])!);
            return list;
        }

        public static Dictionary<string, double> Attributes(wary_attribute* attributes, uint count)
        {
            var map = new Dictionary<string, double>();
            for (uint i = 0; i < count; i++)
                map[Utf8.Read(attributes[i].name)!] = attributes[i].value;
            return map;
        }
    }
}
