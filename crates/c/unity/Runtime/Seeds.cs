using System;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>Hashes, seeds and days.</summary>
    public static class Seeds
    {
        /// <summary>Hashes a lattice point and a seed.</summary>
        public static uint Hash2(int i, int j, uint seed) => isoterra_hash2(i, j, seed);

        /// <summary>32-bit FNV-1a over the text's UTF-16 code units, as it stands.</summary>
        public static uint HashText(string text)
        {
            Check(isoterra_hash_text(Utf8(text), out uint hash));
            return hash;
        }

        /// <summary>The seed that a number or some typed text stands for.</summary>
        public static uint Parse(string text)
        {
            Check(isoterra_parse_seed(Utf8(text), out uint seed));
            return seed;
        }

        /// <summary>The day, as YYYY-MM-DD, at an instant in an IANA zone.</summary>
        public static string DayAt(DateTimeOffset instant, string zone = "UTC")
        {
            Check(isoterra_day_at(instant.ToUnixTimeSeconds(), Utf8(zone), out IntPtr day));
            return TakeText(day);
        }

        /// <summary>When the next day begins in an IANA zone.</summary>
        public static DateTimeOffset NextRollover(DateTimeOffset instant, string zone = "UTC")
        {
            Check(isoterra_next_rollover(instant.ToUnixTimeSeconds(), Utf8(zone), out long seconds));
            return DateTimeOffset.FromUnixTimeSeconds(seconds);
        }
    }

    /// <summary>Random numbers that are the same on every machine. Each purpose of your choosing has its own.</summary>
    public sealed class RandomStream
    {
        /// <summary>Save it, and set it again, to carry on later.</summary>
        public uint State;

        public RandomStream(uint seed, uint purpose) { State = isoterra_stream_start(seed, purpose); }

        /// <summary>The next 32 bits.</summary>
        public uint Next()
        {
            Check(isoterra_stream_next(ref State, out uint draw));
            return draw;
        }

        /// <summary>A whole number under a bound, from one draw.</summary>
        public uint Below(uint bound)
        {
            Check(isoterra_stream_below(ref State, bound, out uint draw));
            return draw;
        }
    }
}
