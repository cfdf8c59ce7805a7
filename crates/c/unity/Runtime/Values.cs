using System.Runtime.InteropServices;

// Each struct has the layout of its namesake in isoterra.h.
namespace Isoterra
{
    /// <summary>Why a call was refused.</summary>
    public enum Status { Ok, NullPointer, BadInput, BadBuffer, TooLarge, Panic }

    /// <summary>What lay straight ahead of a walker that had to turn aside or stop.</summary>
    public enum Barrier { None, Cliff, Water, Object, Edge }

    public enum ObjectClass : byte { Tree, Shrub, Rock }

    /// <summary>What a river runs into.</summary>
    public enum Mouth : byte { Sea, Lake, River, Edge }

    /// <summary>Metres east and south.</summary>
    public struct Position
    {
        public double X, Y;

        public Position(double x, double y) { X = x; Y = y; }

        public override string ToString() => System.FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>Metres east, south and up. In Unity's axes it is (X, Z, -Y).</summary>
    public struct Point
    {
        public double X, Y, Z;

        public Point(double x, double y, double z) { X = x; Y = y; Z = z; }

        public override string ToString() => System.FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rectangle in metres, from its north-west corner.</summary>
    public struct Region
    {
        public double X, Y, Width, Height;

        public Region(double x, double y, double width, double height) { X = x; Y = y; Width = width; Height = height; }
    }

    /// <summary>Some of a grid's samples: the first column and row, and how many of each.</summary>
    public struct Window
    {
        public uint Column, Row, Width, Height;

        public Window(uint column, uint row, uint width, uint height) { Column = column; Row = row; Width = width; Height = height; }
    }

    /// <summary>The numbers that give a world its scale.</summary>
    public struct WorldInfo
    {
        public uint Seed;
        /// <summary>The width of its square in metres: an island's extent, or a recipe's size.</summary>
        public uint Extent;
        /// <summary>The metres in one step of a 16-bit height.</summary>
        public double MetresPerU16;
    }

    /// <summary>The ground at one place.</summary>
    public struct Sample
    {
        public double Height;
        /// <summary>The surface of the sea, a lake or a river, or NaN where the ground is dry.</summary>
        public double Water;
        public byte BiomeId, Moisture, Temperature;

        /// <summary>It is null for one of a recipe's own: see World.BiomeName.</summary>
        public string Biome => Marshal.PtrToStringUTF8(Native.isoterra_biome_name(BiomeId));
    }

    /// <summary>Four weights that add up to 255, and the density of trees from 0 to 255.</summary>
    public struct Cover
    {
        public byte Grass, Rock, Sand, Snow, Forest;
    }

    /// <summary>The rise per unit run, in steps of 1/4096, so 4096 is 45 degrees.</summary>
    public struct Slope
    {
        public int East, South, Steepest;
    }

    /// <summary>A tree, a shrub or a boulder.</summary>
    public struct WorldObject
    {
        /// <summary>Its own number within its world, for recording that it has been felled or mined.</summary>
        public ulong Id;
        public Point Foot;
        /// <summary>A plant's height or a boulder's width.</summary>
        public double Size;
        /// <summary>Degrees clockwise from north.</summary>
        public ushort Yaw;
        public byte KindId;
        public ObjectClass Class;
        /// <summary>0, or which of its recipe's scatters it is of. Its Kind is then the model that stands in for it.</summary>
        public byte Scatter;

        public string Kind => Marshal.PtrToStringUTF8(Native.isoterra_kind_name(KindId));

        /// <summary>The radius of the trunk or the boulder that a walker goes round, or 0 for a shrub.</summary>
        public double SolidRadius => Native.isoterra_solid_radius(KindId, Size);
    }

    /// <summary>A place for a thing of your own.</summary>
    public struct Place
    {
        /// <summary>Its own number among the places of one spacing and purpose.</summary>
        public ulong Id;
        public Point At;
        /// <summary>The surface of the water over it, or NaN where the ground is dry.</summary>
        public double Water;
        /// <summary>Random bits of its own, for choosing what goes there.</summary>
        public uint Roll;
        /// <summary>Degrees clockwise from north.</summary>
        public ushort Yaw;
        public byte BiomeId, Forest;

        public string Biome => Marshal.PtrToStringUTF8(Native.isoterra_biome_name(BiomeId));
    }

    /// <summary>The input for one step.</summary>
    public struct Stride
    {
        public ushort Heading, Pace;
    }

    /// <summary>A point of a river's centre line, on the water's surface.</summary>
    public struct RiverPoint
    {
        public Point At;
        public double Width;
        /// <summary>The cells, of 256 square metres at the default extent, that drain through it.</summary>
        public uint Flow;
        /// <summary>Its river's number, from 0.</summary>
        public uint River;
    }

    /// <summary>A point of a lake's shore. Ring 0 is the lake's own, and the others are its islands'.</summary>
    public struct ShorePoint
    {
        public Point At;
        public uint Lake, Ring;
    }
}
