using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Isoterra
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeImage
    {
        public IntPtr Name;
        public uint Columns, Rows;
        public IntPtr Values;
    }

    /// <summary>A caller's arrays, which stay where they are until this is disposed.</summary>
    internal sealed class PinnedImages : IDisposable
    {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        private IntPtr Pin(object array)
        {
            pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public NativeImage[] Of(IDictionary<string, float[,]> images)
        {
            var all = new List<NativeImage>();
            foreach (KeyValuePair<string, float[,]> image in images ?? new Dictionary<string, float[,]>())
            {
                float[,] values = image.Value ?? throw new ArgumentNullException(nameof(images));
                all.Add(new NativeImage { Name = Pin(Boundary.Utf8(image.Key)), Columns = (uint)values.GetLength(1), Rows = (uint)values.GetLength(0), Values = Pin(values) });
            }
            return all.ToArray();
        }

        public void Dispose() { pins.ForEach(pin => pin.Free()); }
    }
}
