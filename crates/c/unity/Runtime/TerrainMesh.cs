using System;
using System.Runtime.InteropServices;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>Triangles in metres from their north-west corner. x is east, y up and z south, so Unity negates z.</summary>
    public sealed class TerrainMesh
    {
        /// <summary>Copies a mesh that the library gave, and frees it.</summary>
        internal TerrainMesh(IntPtr made)
        {
            try
            {
                var mesh = Marshal.PtrToStructure<NativeMesh>(made);
                int vertices = (int)mesh.VertexCount;
                Origin = mesh.Origin;
                Positions = CopyArray<float>(mesh.Positions, 3 * vertices);
                Normals = CopyArray<float>(mesh.Normals, 3 * vertices);
                Colours = CopyArray<byte>(mesh.Colours, 3 * vertices);
                Water = CopyArray<float>(mesh.Water, vertices);
                Indices = CopyArray<int>(mesh.Indices, 3 * (int)mesh.TriangleCount);
            }
            finally { isoterra_free(made); }
        }

        /// <summary>The north-west corner.</summary>
        public Position Origin { get; }

        /// <summary>Three to a vertex.</summary>
        public float[] Positions { get; }

        /// <summary>Three to a vertex.</summary>
        public float[] Normals { get; }

        /// <summary>Three to a vertex, in sRGB.</summary>
        public byte[] Colours { get; }

        /// <summary>The y of the water over each vertex, or NaN where it is dry.</summary>
        public float[] Water { get; }

        /// <summary>Three to a triangle, counter-clockwise from above.</summary>
        public int[] Indices { get; }

        [StructLayout(LayoutKind.Sequential)]
        private struct NativeMesh
        {
            public Position Origin;
            public UIntPtr VertexCount, TriangleCount;
            public IntPtr Positions, Normals, Water, Indices, Colours;
        }
    }
}
