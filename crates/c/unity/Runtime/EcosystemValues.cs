using System.Runtime.InteropServices;

// Each struct has the layout of its namesake in isoterra.h, which gives the ranges. A flag is a byte there.
namespace Isoterra
{
    public enum Season : byte { Spring, Summer, Autumn, Winter }

    public enum Vegetation : byte { Bare, Grass, Shrubs, Trees, OldTrees }

    /// <summary>The fires that began, and the cells that caught fire or died of thirst.</summary>
    public struct Events
    {
        public ulong Fires, Burnt, Withered;
    }

    /// <summary>The time and the weather over the whole island.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Weather
    {
        public uint Day, Minute;
        /// <summary>What the season and the hour add to the temperature layer.</summary>
        public int Warmth;
        /// <summary>In 256ths of a cell a tick.</summary>
        public int WindEast, WindSouth;
        public Season Season;
        private byte isNight;

        public bool IsNight => isNight != 0;
    }

    /// <summary>The cells that have at least some vegetation, and those whose climate allows it.</summary>
    public struct Share
    {
        public uint Cells, Room;
    }

    /// <summary>How many cells of land are in each condition.</summary>
    public struct Census
    {
        public uint Land, Burning, Ash, Snow, Thirsty;
        public Share Grass, Shrubs, Trees, OldTrees;
    }

    /// <summary>One cell of land at one tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Parcel
    {
        /// <summary>Its middle.</summary>
        public double X, Y;
        public uint Stream;
        public ushort Growth, Soil, Snow, Ash;
        /// <summary>What grows there now, and the most that its climate allows.</summary>
        public Vegetation Vegetation, Ceiling;
        public byte Thirst, Deadwood, Rain;
        private byte isBurning, hasWater;

        public bool IsBurning => isBurning != 0;

        /// <summary>Whether a river, a lake or the shore is in it.</summary>
        public bool HasWater => hasWater != 0;
    }
}
