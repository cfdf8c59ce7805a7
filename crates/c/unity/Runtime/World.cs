using System;
using System.Collections.Generic;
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
        /// <summary>The sea's surface in 16-bit heights, unless a recipe sets `heights`. <see cref="SeaLevel"/> suits every world.</summary>
        public const ushort SeaLevelU16 = 8192;

        /// <summary>The SIMD instructions that fill grids on this machine.</summary>
        public static string Instructions => Marshal.PtrToStringUTF8(isoterra_instructions());

        internal readonly WorldHandle handle;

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

        /// <param name="seed">A number or any text.</param>
        /// <param name="recipe">A built-in recipe's name, or a recipe's text.</param>
        /// <param name="set">Values for it, such as "size = 2 km; depth = 300 m".</param>
        /// <param name="images">
        /// For each of its `image` statements, [row, column] from the north-west: metres, or for a mask shares from 0 to 1. NaN is a void.
        /// </param>
        public static World FromRecipe(string seed, string recipe, string set = null, IDictionary<string, float[,]> images = null)
        {
            using (var pinned = new PinnedImages())
            {
                NativeImage[] all = pinned.Of(images);
                Check(isoterra_world_from_images(Utf8(seed), Utf8(recipe), Utf8(set), all, Length(all), out WorldHandle world));
                return new World(world);
            }
        }

        /// <summary>The world in the bytes of a .isoworld, or of a world file.</summary>
        public static World FromBytes(byte[] file)
        {
            Check(isoterra_world_from_bytes(file, Length(file), out WorldHandle world));
            return new World(world);
        }

        /// <summary>Its .isoworld if it has images, and otherwise its world file.</summary>
        public byte[] ToBytes()
        {
            Check(isoterra_world_to_bytes(handle, out IntPtr file, out UIntPtr count));
            return TakeArray<byte>(file, count);
        }

        /// <summary>The value of 0 m in its 16-bit layers.</summary>
        public int SeaLevel()
        {
            Check(isoterra_world_sea_level_u16(handle, out int value));
            return value;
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

        /// <summary>The text of its world file. A world with images needs <see cref="ToBytes"/>.</summary>
        public string ToFile()
        {
            Check(isoterra_world_to_file(handle, out IntPtr text));
            return TakeText(text);
        }

        /// <summary>Sets the greatest cost that this process takes on. Dearer files, saves and edits are refused. It starts at 500.</summary>
        public static void SetCostLimit(uint limit) { isoterra_set_cost_limit(limit); }

        /// <summary>How much work its recipe and its edits take. An edit that covers the whole island costs 1.</summary>
        public uint Cost()
        {
            Check(isoterra_world_cost(handle, out uint cost));
            return cost;
        }

        /// <summary>The hash of its whole definition. Equal ids mean the same world in every respect.</summary>
        public string Id()
        {
            Check(isoterra_world_id(handle, out IntPtr id));
            return TakeText(id);
        }

        /// <summary>Its share code. With edits, or a recipe that is not built in, it is a name that is refused when it is opened.</summary>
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

        /// <summary>Every parameter, by its name.</summary>
        public Dictionary<string, uint> Params()
        {
            Check(isoterra_world_params(handle, out IntPtr values, out UIntPtr count));
            return TakeNamedValues(values, count);
        }

        /// <summary>What to tell a player whose seed was read as text, or who asked an endless world for rivers. Otherwise null.</summary>
        public string Note()
        {
            Check(isoterra_world_note(handle, out IntPtr note));
            string text = TakeText(note);
            return text == "" ? null : text;
        }

        /// <summary>The facts of its ground before rivers, age and edits, as <c>isoterra info</c> has them.</summary>
        public Facts Facts()
        {
            Check(isoterra_world_facts(handle, out IntPtr facts, out UIntPtr count, out Landmarks landmarks));
            return new Facts(TakeNamedValues(facts, count), landmarks);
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

        /// <summary>The ground's tilt, measured over a metre.</summary>
        public Slope Slope(double x, double y)
        {
            Check(isoterra_world_slope(handle, x, y, out Slope slope));
            return slope;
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

        /// <summary>The value of one of its recipe's own layers, with 0 to 1 as 0 to 255.</summary>
        public byte Mask(string layer, double x, double y)
        {
            Check(isoterra_world_mask(handle, Utf8(layer), x, y, out byte value));
            return value;
        }

        /// <summary>The name of a BiomeId, which may be one of its recipe's own.</summary>
        public string BiomeName(byte id)
        {
            Check(isoterra_world_biome_name(handle, id, out IntPtr name));
            return TakeText(name);
        }

        /// <summary>What an object is called: by its scatter if it is one of the recipe's own, and else by its kind.</summary>
        public string ObjectName(WorldObject thing)
        {
            if (thing.Scatter == 0) return thing.Kind;
            Check(isoterra_world_scatter_name(handle, thing.Scatter, out IntPtr name));
            return TakeText(name);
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
            T[] values = NewValues<T>(layer, (ulong)Unsigned(width, "width") * Unsigned(height, "height"));
            FillInto(layer, width, height, region, values);
            return values;
        }

        /// <summary>Only a window of that grid, so that a map larger than memory can be made in parts.</summary>
        public T[] FillWindow<T>(string layer, int width, int height, Window window, Region? region = null) where T : struct
        {
            T[] values = NewValues<T>(layer, (ulong)window.Width * window.Height);
            WithBuffer(layer, values, (buffer, bytes) => isoterra_world_fill_window(
                handle, Utf8(layer), Optional(region), Unsigned(width, "width"), Unsigned(height, "height"), ref window, buffer, bytes));
            return values;
        }

        private T[] NewValues<T>(string layer, ulong samples) where T : struct
        {
            ulong sampleSize = SampleSize(layer), size = ValueSize<T>(layer);
            if (samples > int.MaxValue / sampleSize) throw new IsoterraException(Status.TooLarge, "an array holds 2 GB: fill the grid in windows");
            return new T[samples * sampleSize / size];
        }

        private ulong SampleSize(string layer)
        {
            Check(isoterra_world_fill_size(handle, Utf8(layer), 2, 2, out ulong bytes));
            return bytes / 4;
        }

        /// <summary>The size of a T, if it is byte or the layer's own type. Any other would hold nonsense.</summary>
        private ulong ValueSize<T>(string layer)
        {
            ulong sampleSize = SampleSize(layer);
            Type own = sampleSize == 2 ? typeof(ushort) : sampleSize == 8 ? typeof(int) : typeof(byte);
            if (typeof(T) == own || typeof(T) == typeof(byte)) return (ulong)Marshal.SizeOf<T>();
            throw new IsoterraException(Status.BadBuffer, $"the {layer} layer comes as {own.Name}, not {typeof(T).Name}");
        }

        /// <summary>Fills the start of an array that you keep.</summary>
        public void FillInto<T>(string layer, int width, int height, Region? region, T[] values) where T : struct
        {
            WithBuffer(layer, values, (buffer, bytes) => isoterra_world_fill(
                handle, Utf8(layer), Optional(region), Unsigned(width, "width"), Unsigned(height, "height"), buffer, bytes));
        }

        private void WithBuffer<T>(string layer, T[] values, Func<IntPtr, UIntPtr, Status> fill) where T : struct
        {
            var bytes = (UIntPtr)((ulong)(values?.LongLength ?? 0) * ValueSize<T>(layer));
            GCHandle pinned = GCHandle.Alloc(values, GCHandleType.Pinned);
            try { Check(fill(values == null ? IntPtr.Zero : pinned.AddrOfPinnedObject(), bytes)); }
            finally { pinned.Free(); }
        }

        /// <summary>A grid of up to 4,097 x 4,097 samples as triangles.</summary>
        public TerrainMesh Mesh(int width, int height, Region? region = null)
        {
            Check(isoterra_world_mesh(handle, Optional(region), Unsigned(width, "width"), Unsigned(height, "height"), out IntPtr mesh));
            return new TerrainMesh(mesh);
        }

        /// <summary>The objects of a region or the island. A region holds its west and north edges only.</summary>
        public WorldObject[] Objects(Region? region = null)
        {
            Check(isoterra_world_objects(handle, Optional(region), out IntPtr objects, out UIntPtr count));
            return TakeArray<WorldObject>(objects, count);
        }

        /// <summary>Places for your own things, at least a spacing in metres apart. Each purpose of your choosing has its own.</summary>
        public Place[] Scatter(double spacing, uint purpose, Region? region = null)
        {
            Check(isoterra_world_scatter(handle, spacing, purpose, Optional(region), out IntPtr places, out UIntPtr count));
            return TakeArray<Place>(places, count);
        }

        /// <summary>The points of each river in turn, running downstream, the largest river first.</summary>
        public RiverPoint[] Rivers()
        {
            Check(isoterra_world_rivers(handle, out IntPtr points, out UIntPtr count));
            return TakeArray<RiverPoint>(points, count);
        }

        /// <summary>Where its recipe's players start. Each start is followed by its images under the symmetry.</summary>
        public Point[] Starts()
        {
            Check(isoterra_world_starts(handle, out IntPtr points, out UIntPtr count));
            return TakeArray<Point>(points, count);
        }

        /// <summary>The middle line of each road edit in turn.</summary>
        public RoadPoint[] Roads()
        {
            Check(isoterra_world_roads(handle, out IntPtr points, out UIntPtr count));
            return TakeArray<RoadPoint>(points, count);
        }

        /// <summary>What each river runs into.</summary>
        public Mouth[] RiverMouths()
        {
            Check(isoterra_world_river_mouths(handle, out IntPtr mouths, out UIntPtr count));
            return Array.ConvertAll(TakeArray<byte>(mouths, count), mouth => (Mouth)mouth);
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

        /// <summary>A bare island at tick 0, ready to live. An endless world is refused, and so is one in which nothing could grow.</summary>
        public Ecosystem Ecosystem()
        {
            Check(isoterra_ecosystem_new(handle, out EcosystemHandle ecosystem));
            return new Ecosystem(ecosystem);
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }
}
