using System;
using System.Runtime.InteropServices;
using System.Text;
using Wary.Raw;

namespace Wary
{
    internal static unsafe class Utf8
    {
        public static string? Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        /// <summary>Writes the text and a final 0. C would take a 0 inside it for the end.</summary>
        public static void Write(string text, Span<byte> bytes)
        {
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException($"\"{text.Replace("\0", "\\0")}\" holds a null character");
            bytes[Encoding.UTF8.GetBytes(text, bytes)] = 0;
        }

        /// <summary>All the text of a call that cuts it to fit and returns its full length.</summary>
        public static string All(Lists.Fill<byte> write)
        {
            byte[] bytes = Lists.All<byte>(room => write(room) + 1);
            return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
        }
    }

    /// <summary>What C calls WARY_UNSET, or passes as NULL, is null here.</summary>
    internal static unsafe class Unset
    {
        public static double? Read(double value) => value == Native.WARY_UNSET ? (double?)null : value;

        /// <summary>For the fields that have been plain numbers since release 1.0.</summary>
        public static double OrNaN(double value) => Read(value) ?? double.NaN;

        public static T? Read<T>(double* values) where T : unmanaged =>
            values[0] == Native.WARY_UNSET ? (T?)null : *(T*)values;

        public static void Write<T>(T? value, double* values) where T : unmanaged
        {
            *(T*)values = value.GetValueOrDefault();
            // Every number, as in the defaults: the file writer compares them all.
            if (value == null)
                new Span<double>(values, sizeof(T) / sizeof(double)).Fill(Native.WARY_UNSET);
        }

        /// <summary>The value's numbers, copied to the caller's room, or null.</summary>
        public static double* Pointer<T>(T? value, T* room) where T : unmanaged
        {
            *room = value.GetValueOrDefault();
            return value == null ? null : (double*)room;
        }
    }

    internal static class Bounds
    {
        public static int Check(int index, int length) =>
            (uint)index < length ? index : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>The length of a batch, whose answers must have room.</summary>
        public static uint Batch(int questions, int answers) => answers >= questions
            ? (uint)questions
            : throw new ArgumentException($"there is room for {answers} results, but {questions} were asked for");
    }
}
