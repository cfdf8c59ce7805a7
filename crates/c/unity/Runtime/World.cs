using System;
using System.Runtime.InteropServices;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>
    /// A pure function from position to integers, which threads may share. x runs east and y south, in
    /// metres from the island's centre.
    /// </summary>
    public sealed class World : IDisposable
    {
        /// <summary>The sea's surface in 16-bit heights, for every world.</summary>
        public const ushort SeaLevelU16 = 8192;

        private readonly WorldHandle handle;

        /// <param name="seed">A number, any text, a share code or a link to the page.</param>
        /// <param name="options">A preset and parameters as a link has them, such as "preset=wild&amp;extent=4096".</param>
        public World(string seed, string options = null) { Check(isoterra_world_new(Utf8(seed), Utf8(options), out handle)); }

        private World(WorldHandle made) { handle = made; }

        /// <summary>A day's world. The date has its year first.</summary>
        public static World Daily(string date, string options = null)
        {
            Check(isoterra_parse_day(Utf8(date), out IntPtr day));
            return new World(TakeText(day), options);
        }

        /// <summary>The world in the text of a world file, or of the JSON beside an export.</summary>
        public static World FromFile(string text)
        {
            Check(isoterra_world_from_file(Utf8(text), out WorldHandle world));
            return new World(world);
        }

        /// <summary>This world with more edits after its own. They are a JSON array, as in a world file.</summary>
        public World WithEdits(string json)
        {
            Check(isoterra_world_with_edits(handle, Utf8(json), out WorldHandle edited));
            return new World(edited);
        }

        /// <summary>The text of its world file.</summary>
        public string ToFile()
        {
            Check(isoterra_world_to_file(handle, out IntPtr text));
            return TakeText(text);
        }

        /// <summary>Its share code, which leaves out any edits.</summary>
        public string Code()
        {
            Check(isoterra_world_code(handle, out IntPtr code));
            return TakeText(code);
        }

        /// <summary>Its seed and its scale.</summary>
        public WorldInfo Info()
        {
            Check(isoterra_world_info(handle, out WorldInfo info));
            return info;
        }

        /// <summary>Sixteen hex digits, as <c>isoterra info</c> prints them.</summary>
        public string Digest()
        {
            Check(isoterra_world_digest(handle, out ulong digest));
            return digest.ToString("x16");
        }

        /// <summary>Makes its rivers and erosion now, which takes some tenths of a second. Otherwise its first use does.</summary>
        public void Prepare()
        {
            Check(isoterra_world_prepare(handle));
        }

        /// <summary>The height of the ground, or of the bed under water.</summary>
        public double Height(double x, double y)
        {
            Check(isoterra_world_height(handle, x, y, out double height));
            return height;
        }

        /// <summary>The height, the water and the climate together.</summary>
        public Sample Sample(double x, double y)
        {
            Check(isoterra_world_sample(handle, x, y, out Sample sample));
            return sample;
        }

        /// <summary>The ground's unit normal.</summary>
        public Point Normal(double x, double y)
        {
            Check(isoterra_world_normal(handle, x, y, out Point normal));
            return normal;
        }

        /// <summary>The values of the paint and forest layers.</summary>
        public Cover Cover(double x, double y)
        {
            Check(isoterra_world_cover(handle, x, y, out Cover cover));
            return cover;
        }

        /// <summary>A dry, gentle place to start, the same for everyone.</summary>
        public Point? Spawn()
        {
            Check(isoterra_world_spawn(handle, out Point spawn));
            return double.IsNaN(spawn.X) ? (Point?)null : spawn;
        }

        /// <summary>
        /// A grid over a region or the island, north row first. T is ushort for "height", "water" and "fbm", int for
        /// "samples", and byte for the rest, of which "map", "normal", "paint" and "splat" have four to a sample.
        /// </summary>
        public T[] Fill<T>(string layer, int width, int height, Region? region = null) where T : struct
        {
            ulong bytes = FillSize(layer, width, height), size = ValueSize<T>(layer);
            if (bytes > int.MaxValue) throw new IsoterraException(Status.TooLarge, "an array holds 2 GB: fill the grid in regions");
            var values = new T[bytes / size];
            FillInto(layer, width, height, region, values);
            return values;
        }

        private static ulong FillSize(string layer, int width, int height)
        {
            Check(isoterra_fill_size(Utf8(layer), Unsigned(width, "width"), Unsigned(height, "height"), out ulong bytes));
            return bytes;
        }

        /// <summary>The size of a T, if it is byte or the layer's own type. Any other would hold nonsense.</summary>
        private static ulong ValueSize<T>(string layer)
        {
            ulong sampleSize = FillSize(layer, 2, 2) / 4;
            Type own = sampleSize == 2 ? typeof(ushort) : sampleSize == 8 ? typeof(int) : typeof(byte);
            if (typeof(T) == own || typeof(T) == typeof(byte)) return (ulong)Marshal.SizeOf<T>();
            throw new IsoterraException(Status.BadBuffer, $"the {layer} layer comes as {own.Name}, not {typeof(T).Name}");
        }

        /// <summary>Fills the start of an array that you keep.</summary>
        public void FillInto<T>(string layer, int width, int height, Region? region, T[] values) where T : struct
        {
            var bytes = (UIntPtr)((ulong)(values?.LongLength ?? 0) * ValueSize<T>(layer));
            GCHandle pinned = GCHandle.Alloc(values, GCHandleType.Pinned);
            try
            {
                IntPtr buffer = values == null ? IntPtr.Zero : pinned.AddrOfPinnedObject();
                Check(isoterra_world_fill(
                    handle, Utf8(layer), Optional(region), Unsigned(width, "width"), Unsigned(height, "height"), buffer, bytes));
            }
            finally { pinned.Free(); }
        }

        /// <summary>The objects of a region or the island. A region holds its west and north edges only.</summary>
        public WorldObject[] Objects(Region? region = null)
        {
            Check(isoterra_world_objects(handle, Optional(region), out IntPtr objects, out UIntPtr count));
            return TakeArray<WorldObject>(objects, count);
        }

        /// <summary>The points of each river in turn, running downstream, the largest river first.</summary>
        public RiverPoint[] Rivers()
        {
            Check(isoterra_world_rivers(handle, out IntPtr points, out UIntPtr count));
            return TakeArray<RiverPoint>(points, count);
        }

        /// <summary>The shores of each lake in turn. Each call traces them.</summary>
        public ShorePoint[] Lakes()
        {
            Check(isoterra_world_lakes(handle, out IntPtr points, out UIntPtr count));
            return TakeArray<ShorePoint>(points, count);
        }

        /// <summary>The surface that a game collides with, with a vertex at each multiple of a spacing in metres.</summary>
        public Ground Ground(double spacing)
        {
            Check(isoterra_ground_new(handle, spacing, out GroundHandle ground));
            return new Ground(ground);
        }

        /// <summary>The surface that walkers are on. Its spacing is 1 m, at extents from 1,024 to 131,072 m.</summary>
        public Ground GroundForWalkers()
        {
            Check(isoterra_ground_for_walkers(handle, out GroundHandle ground));
            return new Ground(ground);
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }
}
