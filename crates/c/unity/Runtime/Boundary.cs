using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Isoterra
{
    /// <summary>Input that was refused. The message says what to do about it.</summary>
    public sealed class IsoterraException : Exception
    {
        internal IsoterraException(Status status, string message) : base(message) { Status = status; }

        public Status Status { get; }
    }

    /// <summary>Statuses, text and arrays on their way to and from the C library.</summary>
    internal static class Boundary
    {
        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new IsoterraException(status, Marshal.PtrToStringUTF8(Native.isoterra_last_error()));
        }

        public static byte[] Utf8(string text)
        {
            if (text == null) return null;
            // C would read no further, and so take it for other text.
            if (text.IndexOf('\0') >= 0) throw new IsoterraException(Status.BadInput, "the text holds a zero character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static uint Unsigned(int number, string name) =>
            number >= 0 ? (uint)number : throw new IsoterraException(Status.BadInput, $"{name} cannot be {number}");

        public static Region[] Optional(Region? region) => region.HasValue ? new[] { region.Value } : null;

        /// <summary>Copies text that the library gave, and frees it.</summary>
        public static string TakeText(IntPtr text)
        {
            try { return Marshal.PtrToStringUTF8(text); }
            finally { Native.isoterra_free(text); }
        }

        /// <summary>Copies an array that the library gave, and frees it.</summary>
        public static T[] TakeArray<T>(IntPtr items, UIntPtr count) where T : struct
        {
            try
            {
                var array = new T[(int)count];
                int size = Marshal.SizeOf<T>();
                for (int i = 0; i < array.Length; i++) array[i] = Marshal.PtrToStructure<T>(items + i * size);
                return array;
            }
            finally { Native.isoterra_free(items); }
        }
    }

    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    internal sealed class WorldHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_world_free(handle); return true; }
    }

    internal sealed class GroundHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_ground_free(handle); return true; }
    }

    internal sealed class WalkerHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_walker_free(handle); return true; }
    }
}
