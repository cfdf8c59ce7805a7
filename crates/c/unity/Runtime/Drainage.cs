using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>Where the water goes on a grid of your own 16-bit heights. Each array has the north row first.</summary>
    public sealed class Drainage
    {
        /// <param name="heights">Up to 4,097 a side. The sea is below <see cref="World.SeaLevelU16"/>.</param>
        /// <param name="rain">The rain on each cell. Without it, 1 falls on each.</param>
        public Drainage(ushort[] heights, int width, int height, byte[] rain = null)
        {
            long cells = (long)Unsigned(width, "width") * Unsigned(height, "height");
            // The library cannot know how long an array is.
            if (heights?.Length != cells || (rain != null && rain.Length != cells))
                throw new IsoterraException(Status.BadBuffer, $"the heights and any rain need {cells} values each");
            Directions = new byte[cells];
            Flow = new uint[cells];
            Level = new ushort[cells];
            Check(isoterra_drain(heights, rain, (uint)width, (uint)height, Directions, Flow, Level));
        }

        /// <summary>0 is east, 1 to 7 follow clockwise, and 8 is an outlet.</summary>
        public byte[] Directions { get; }

        /// <summary>The rain of a cell and of all that drain through it.</summary>
        public uint[] Flow { get; }

        /// <summary>The height to which water rises before it leaves.</summary>
        public ushort[] Level { get; }
    }
}
