using System;
using System.Collections.Generic;
using System.Linq;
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
            try { return CopyArray<T>(items, (int)count); }
            finally { Native.isoterra_free(items); }
        }

        /// <summary>The bytes pass through a small buffer, since copying them directly would need unsafe code.</summary>
        public static T[] CopyArray<T>(IntPtr items, int count) where T : struct
        {
            var array = new T[count];
            long bytes = (long)count * Marshal.SizeOf<T>();
            var buffer = new byte[Math.Min(bytes, 1 << 16)];
            GCHandle pinned = GCHandle.Alloc(array, GCHandleType.Pinned);
            try
            {
                for (long done = 0; done < bytes; done += buffer.Length)
                {
                    int part = (int)Math.Min(buffer.Length, bytes - done);
                    Marshal.Copy(new IntPtr((long)items + done), buffer, 0, part);
                    Marshal.Copy(buffer, 0, new IntPtr((long)pinned.AddrOfPinnedObject() + done), part);
                }
            }
            finally { pinned.Free(); }
            return array;
        }

        public static Dictionary<string, uint> TakeNamedValues(IntPtr items, UIntPtr count) =>
            TakeArray<NamedValue>(items, count).ToDictionary(item => Marshal.PtrToStringUTF8(item.Name), item => item.Value);

        public static UIntPtr Length(Array items) => (UIntPtr)(items?.Length ?? 0);

        [StructLayout(LayoutKind.Sequential)]
        private struct NamedValue
        {
            public IntPtr Name;
            public uint Value;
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

    internal sealed class PassabilityHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_passability_free(handle); return true; }
    }

    internal sealed class RouteHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_route_free(handle); return true; }
    }

    internal sealed class FollowerHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_follower_free(handle); return true; }
    }

    internal sealed class FlowFieldHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_flow_field_free(handle); return true; }
    }

    internal sealed class EcosystemHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.isoterra_ecosystem_free(handle); return true; }
    }
}
