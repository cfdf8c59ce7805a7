using System;
using static Isoterra.Boundary;
using static Isoterra.Native;

namespace Isoterra
{
    /// <summary>An island's soil, streams, snow, plants and fires. It is the same on every machine after any ticks.</summary>
    public sealed class Ecosystem : IDisposable
    {
        public const int TickSeconds = 60;

        // The library takes one thread at a time here, so each call locks it.
        private readonly EcosystemHandle handle;

        internal Ecosystem(EcosystemHandle made) { handle = made; }

        /// <summary>Reads what ToBytes gave, in any of isoterra's languages.</summary>
        public static Ecosystem FromBytes(byte[] save)
        {
            Check(isoterra_ecosystem_from_bytes(save, Length(save), out EcosystemHandle ecosystem));
            return new Ecosystem(ecosystem);
        }

        /// <summary>Its stored form, which names its world.</summary>
        public byte[] ToBytes()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_to_bytes(handle, out IntPtr save, out UIntPtr count));
                return TakeArray<byte>(save, count);
            }
        }

        /// <summary>One that goes on by itself from here.</summary>
        public Ecosystem Clone()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_clone(handle, out EcosystemHandle copy));
                return new Ecosystem(copy);
            }
        }

        /// <summary>The share code of its world.</summary>
        public string Code()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_code(handle, out IntPtr code));
                return TakeText(code);
            }
        }

        /// <summary>How many ticks it has been through.</summary>
        public uint Tick()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_tick(handle, out uint tick));
                return tick;
            }
        }

        /// <summary>The fingerprint of its tick and of every cell.</summary>
        public string Digest()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_digest(handle, out ulong digest));
                return digest.ToString("x16");
            }
        }

        /// <summary>Goes through some ticks.</summary>
        public Events Advance(int ticks = 1)
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_advance(handle, Unsigned(ticks, "a number of ticks"), out Events events));
                return events;
            }
        }

        /// <summary>Gives "plant", "water", "fell" or "douse" around a place, and counts the cells that had need of it. It is refused if none has.</summary>
        public int Tend(string care, double x, double y)
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_tend(handle, Utf8(care), x, y, out uint cells));
                return (int)cells;
            }
        }

        /// <summary>The time and the weather over the whole island.</summary>
        public Weather Weather()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_weather(handle, out Weather weather));
                return weather;
            }
        }

        /// <summary>How many cells of land are in each condition.</summary>
        public Census Census()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_census(handle, out Census census));
                return census;
            }
        }

        /// <summary>The cell that holds a place, or null at sea.</summary>
        public Parcel? Parcel(double x, double y)
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_parcel(handle, x, y, out byte isLand, out Parcel parcel));
                return isLand == 0 ? (Parcel?)null : parcel;
            }
        }

        /// <summary>Every cell of land, by rows from the north-west.</summary>
        public Parcel[] Parcels()
        {
            lock (handle)
            {
                Check(isoterra_ecosystem_parcels(handle, out IntPtr parcels, out UIntPtr count));
                return TakeArray<Parcel>(parcels, count);
            }
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => handle.Dispose();
    }
}
