// Answers each question of tests/bindings.tsv through the C# package, and tries its errors and its sample.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Isoterra;

static class Tests
{
    static World world;
    static int checks, failures;

    static void Check(bool holds, string what)
    {
        checks++;
        if (holds) return;
        failures++;
        Console.WriteLine("wrong: " + what);
    }

    static double Number(string text) =>
        double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double number) ? number : double.NaN;
    static double[] Row(params double[] numbers) => numbers;
    static double[] Row(Point point) => Row(point.X, point.Y, point.Z);
    static double Checksum(IEnumerable<byte> bytes) => bytes.Aggregate(0x811c9dc5, (hash, next) => unchecked((hash ^ next) * 16777619));
    static double[] Summary(IEnumerable<double[]> rows) =>
        Row(rows.Count(), Checksum(rows.SelectMany(row => row).SelectMany(BitConverter.GetBytes)));

    static double[] Row(Position? place) => Row(place?.X ?? double.NaN, place?.Y ?? double.NaN);
    static double[] Row(TerrainMesh it) => Row(it.Origin).Concat(Checksums(it.Positions, it.Normals, it.Colours, it.Water, it.Indices)).ToArray();
    static double[] Checksums(params Array[] arrays) =>
        arrays.Select(array => Checksum(Enumerable.Range(0, Buffer.ByteLength(array)).Select(index => Buffer.GetByte(array, index)))).ToArray();
    static double HashName(Enum value) => Seeds.HashText(value.ToString().ToLowerInvariant());

    // A log's version is its fifth byte, and it ends in the low half of its 64-bit FNV-1a.
    static byte[] AsVersion1(byte[] log)
    {
        byte[] body = log.Take(log.Length - 4).ToArray();
        body[4] = 1;
        return body.Concat(BitConverter.GetBytes(body.Aggregate(0x84222325, (hash, next) => unchecked((hash ^ next) * 0x1b3)))).ToArray();
    }

    static double[] OnGrid(string[] words, double[] n)
    {
        double[] g = words[1].Split(' ').Select(Number).ToArray();
        Passability grid = world.GroundForWalkers().Passability(new Region(g[0], g[1], g[2], g[3]), new Mover(g[5], g[6], g[7], g[8] == 1), g[4]);
        switch (words[0])
        {
            case "parts":
                PassabilityInfo it = grid.Info();
                return Row(it.Origin.X, it.Origin.Y, it.Spacing, it.Columns, it.Rows, Checksums(grid.Parts())[0], grid.Part(n[2], n[3]));
            case "route":
                grid.Prepare();
                Position from = new Position(n[2], n[3]), to = new Position(n[4], n[5]);
                Route route = grid.Route(from, to);
                double connects = grid.Connects(from, to) ? 1 : 0;
                if (route == null) return Row(connects);
                return Row(connects, route.Info().Length, route.Info().Seconds, route.Info().Cost).Concat(Summary(route.Points().Select(at => Row(at)))).ToArray();
            case "flow":
                Flow? flow = grid.FlowField(n[2], n[3]).At(n[4], n[5]);
                return Row(flow?.Cost ?? double.NaN, flow?.Next.X ?? double.NaN, flow?.Next.Y ?? double.NaN, flow?.Stride.Pace > 0 ? flow.Value.Stride.Heading : double.NaN);
            default: return Summary(grid.Sites((int)n[2], n[3], words[4] == "any" ? null : words[4]).Select(at => Row(at)));
        }
    }

    static double[] Follow(Position from, Position to)
    {
        Ground ground = world.GroundForWalkers();
        Route route = ground.Route(from, to);
        Walker walker = ground.Walker(from.X, from.Y);
        Follower follower = route.Follower();
        int steps = 0;
        for (Stride? stride; (stride = follower.Stride(walker.Feet())) != null; steps++) walker.Step(stride.Value.Heading, stride.Value.Pace);
        return Row(route.Info().Cost, steps).Concat(Row(walker.Feet())).ToArray();
    }

    static double[] Walk(double x, double y, double steps, bool isVersion1)
    {
        Ground ground = world.GroundForWalkers();
        byte[] empty = ground.Walker(x, y).Log();
        Walker walker = ground.Replay(isVersion1 ? AsVersion1(empty) : empty).Clone();
        int barriers = Enumerable.Range(0, (int)steps).Count(step => walker.Step(step / 100 * 67 - 200, 100 - step % 3) != Barrier.None);
        double[] middle = Row(walker.Eye().Z, barriers, Checksum(walker.Log()));
        return Row(walker.Feet()).Concat(middle).Concat(Row(ground.Replay(walker.Log()).Feet())).ToArray();
    }

    static double[] Logged(double x, double y, double steps)
    {
        Walker walker = world.GroundForWalkers().Walker(x, y);
        for (int step = 0; step < steps; step++) walker.Step(step / 100 * 67 - 200, 100 - step % 3);
        var log = new WalkLog(walker.Log());
        double[] strides = Summary(log.Strides().Select(it => Row(it.Heading, it.Pace)));
        return Row(Seeds.HashText(log.Code), log.Start.X, log.Start.Y, log.Steps, strides[0], strides[1]);
    }

    static double[] Live(double x, double y, double ticks)
    {
        Ecosystem planted = world.Ecosystem().Clone();
        int cells = planted.Tend("plant", x, y);
        Events events = planted.Advance((int)ticks);
        Ecosystem it = Ecosystem.FromBytes(planted.ToBytes());
        Weather sky = it.Weather();
        Census census = it.Census();
        return Row(cells, events.Fires, events.Burnt, events.Withered, it.Tick(), Seeds.HashText(it.Code()), Seeds.HashText(it.Digest()))
            .Concat(Row(sky.Day, sky.Minute, HashName(sky.Season), sky.IsNight ? 1 : 0, sky.Warmth, sky.WindEast, sky.WindSouth))
            .Concat(Row(census.Land, census.Burning, census.Ash, census.Snow, census.Thirsty))
            .Concat(new[] { census.Grass, census.Shrubs, census.Trees, census.OldTrees }.SelectMany(share => Row(share.Cells, share.Room)))
            .Concat(Row(it.Parcel(x, y).Value.Growth))
            .Concat(Summary(it.Parcels().Select(cell => Row(
                cell.X, cell.Y, (int)cell.Vegetation, (int)cell.Ceiling, cell.Growth, cell.Thirst, cell.Soil, cell.Snow, cell.Deadwood,
                cell.Rain, cell.Stream, cell.IsBurning ? 1 : 0, cell.Ash, cell.HasWater ? 1 : 0))))
            .ToArray();
    }

    static double[] Drain(int width, int height, bool hasRain)
    {
        byte[] rain = hasRain ? world.Fill<byte>("moisture", width, height) : null;
        var it = new Drainage(world.Fill<ushort>("height", width, height), width, height, rain);
        return Checksums(it.Directions, it.Flow, it.Level);
    }

    static object Answer(string[] words)
    {
        double[] n = words.Select(Number).ToArray();
        Func<int, Region> region = first => new Region(n[first], n[first + 1], n[first + 2], n[first + 3]);
        Func<DateTimeOffset> instant = () => DateTimeOffset.FromUnixTimeSeconds((long)n[1]);
        switch (words[0])
        {
            case "hash2": return Row(Seeds.Hash2((int)n[1], (int)n[2], (uint)n[3]));
            case "hash_text": return Row(Seeds.HashText(words[1]));
            case "seed": return Row(Seeds.Parse(words[1]));
            case "stream":
                var stream = new RandomStream((uint)n[1], (uint)n[2]);
                return Row(stream.Next(), stream.Next(), stream.Next());
            case "day": return Seeds.DayAt(instant(), words[2]);
            case "rollover": return Row(Seeds.NextRollover(instant(), words[2]).ToUnixTimeSeconds());
            case "daily": return World.Daily(words[1]).Code();
            case "world": return (world = new World(words[1], words[2])).Code();
            case "recipe": return (world = World.FromRecipe(words[1], words[2], words[3])).Digest();
            case "edits": return (world = World.FromFile("{\"format_version\":1,\"code\":\"" + world.Code() + "\",\"edits\":" + words[1] + "}")).Digest();
            case "edits_2": return (world = world.WithEdits(words[1])).Digest();
            case "image":
                var image = new float[(int)n[6], (int)n[5]];
                for (int index = 0; index < image.Length; index++) image[index / (int)n[5], index % (int)n[5]] = index % 11 == 5 ? float.NaN : (float)(index * index % 64 * n[7]);
                return (world = World.FromRecipe(words[1], words[2], words[3], new Dictionary<string, float[,]> { { words[4], image } })).Digest();
            case "unpack": return (world = World.FromBytes(world.ToBytes())).Digest();
            case "reopen": return World.FromFile(world.ToFile()).Digest();
            case "digest": return world.Digest();
            case "spawn": return Row(world.Spawn().Value.X, world.Spawn().Value.Y);
            case "sample":
                Sample sample = world.Sample(n[1], n[2]);
                return Row(sample.Height, sample.Water, sample.BiomeId, sample.Moisture, sample.Temperature);
            case "own": return Row(world.Mask(words[1], n[2], n[3]), Seeds.HashText(world.BiomeName(world.Sample(n[2], n[3]).BiomeId)));
            case "cover":
                Cover cover = world.Cover(n[1], n[2]);
                return Row(cover.Grass, cover.Rock, cover.Sand, cover.Snow, cover.Forest);
            case "normal": return Row(world.Normal(n[1], n[2]));
            case "island": return Row(Checksum(world.Fill<ushort>(words[1], (int)n[2], (int)n[3]).SelectMany(BitConverter.GetBytes)));
            case "fill": return Row(Checksum(world.Fill<byte>(words[1], (int)n[2], (int)n[3], region(4))));
            case "objects":
                return Summary(world.Objects(region(1))
                    .Select(it => Row(it.Id, Seeds.HashText(world.ObjectName(it)), it.Foot.X, it.Foot.Y, it.Foot.Z, it.Yaw, it.Size)));
            case "rivers": return Summary(world.Rivers().Select(it => Row(it.At.X, it.At.Y, it.At.Z, it.Width, it.Flow)));
            case "lakes": return Summary(world.Lakes().Select(it => Row(it.At)));
            case "ground": return Row(world.Ground(n[1]).Height(n[2], n[3]), world.Ground(n[1]).WaterDepth(n[2], n[3]));
            case "range":
                world.Ground(n[1]).HeightRange(region(2), out double low, out double high);
                return Row(low, high);
            case "ray":
                Point? hit = world.Ground(n[1]).Raycast(new Point(n[2], n[3], n[4]), new Point(n[5], n[6], n[7]));
                return Row(hit ?? new Point(double.NaN, double.NaN, double.NaN));
            case "walk": case "walk_2": return Walk(n[1], n[2], n[3], words[0] == "walk");
            case "parts": case "route": case "flow": case "sites": return OnGrid(words, n);
            case "follow": return Follow(new Position(n[1], n[2]), new Position(n[3], n[4]));
            case "starts": return Summary(world.Starts().Select(it => Row(it.X, it.Y, it.Z)));
            case "roads": return Summary(world.Roads().Select(it => Row(it.Road, it.At.X, it.At.Y, it.At.Z)));
            case "dig":
                Ground before = world.GroundForWalkers();
                return Row(before.Height(n[2], n[3]), before.ForWorld(world.WithEdits(words[1])).Height(n[2], n[3]));
            case "logged": return Logged(n[1], n[2], n[3]);
            case "live": return Live(n[1], n[2], n[3]);
            case "below":
                var dice = new RandomStream((uint)n[1], (uint)n[2]);
                return Row(dice.Below((uint)n[3]), dice.Below((uint)n[3]), dice.Below((uint)n[3]));
            case "note": return new World(words[1]).Note() ?? "none";
            case "id": return world.Id();
            case "code": return world.Code();
            case "param": return Row(world.Params()[words[1]]);
            case "fact": return Row(world.Facts().Values[words[1]]);
            case "landmarks": return new[] { world.Facts().Peak, world.Facts().FlatSite, world.Facts().Bay }.SelectMany(Row).ToArray();
            case "height": return Row(world.Height(n[1], n[2]));
            case "slope":
                Slope slope = world.Slope(n[1], n[2]);
                return Row(slope.East, slope.South, slope.Steepest);
            case "window":
                var window = new Window((uint)n[4], (uint)n[5], (uint)n[6], (uint)n[7]);
                return Checksums(world.FillWindow<ushort>(words[1], (int)n[2], (int)n[3], window));
            case "mesh": return Row(world.Mesh((int)n[1], (int)n[2], region(3)));
            case "collider": return Row(world.Ground(n[1]).Mesh(region(2)));
            case "drain": return Drain((int)n[1], (int)n[2], n[3] == 1);
            case "solid": return Summary(world.Objects(region(1)).Select(it => Row(it.SolidRadius)));
            case "scatter":
                return Summary(world.Scatter(n[1], (uint)n[2], region(3)).Select(it => Row(
                    it.Id, it.At.X, it.At.Y, it.At.Z, it.Yaw, it.Roll, it.BiomeId, it.Forest, double.IsNaN(it.Water) ? 0 : it.Water - it.At.Z)));
            case "mouths": return Summary(world.RiverMouths().Select(it => Row(HashName(it))));
            case "sight":
                Ground ground = world.Ground(n[1]).WithCacheBytes(1 << 20);
                return Row(ground.LineOfSight(new Point(n[2], n[3], n[4]), new Point(n[5], n[6], n[7])) ? 1 : 0, ground.Spacing());
            default: return null;
        }
    }

    static void Refuses(Status status, string words, Action call)
    {
        try { call(); Check(false, words); }
        catch (IsoterraException error) { Check(error.Status == status && error.Message.Contains(words), error.Message); }
    }

    static void Errors()
    {
        Refuses(Status.NullPointer, "`seed`", () => new World(null));
        Refuses(Status.NullPointer, "`buffer`", () => world.FillInto<ushort>("height", 9, 9, null, null));
        Refuses(Status.NullPointer, "`log`", () => world.GroundForWalkers().Replay(null));
        Refuses(Status.BadInput, "zero character", () => new World("a\0b"));
        Refuses(Status.BadInput, "\"달\"", () => new World("7", "preset=달"));
        Refuses(Status.BadInput, "out of range", () => world.Height(double.NaN, 0));
        Refuses(Status.BadInput, "width cannot be -1", () => world.Fill<byte>("biome", -1, 9));
        Refuses(Status.BadBuffer, "162 bytes", () => world.FillInto("height", 9, 9, null, new ushort[80]));
        Refuses(Status.BadBuffer, "Single", () => world.Fill<float>("height", 8, 8));
        Refuses(Status.BadBuffer, "as UInt16, not Single", () => world.FillInto("height", 3, 3, null, new float[9]));
        Refuses(Status.BadBuffer, "as Byte, not Boolean", () => world.Fill<bool>("paint", 513, 513));
        Refuses(Status.BadInput, "preset=wild", () => new World("7", "wild"));
        Refuses(Status.BadBuffer, "12 values", () => new Drainage(new ushort[11], 4, 3));
        Refuses(Status.BadBuffer, "12 values", () => new Drainage(new ushort[12], 4, 3, new byte[11]));
        Refuses(Status.BadInput, "window", () => world.FillWindow<byte>("biome", 9, 9, new Window(8, 0, 2, 1)));
        Refuses(Status.NullPointer, "`save`", () => Ecosystem.FromBytes(null));
        Refuses(Status.TooLarge, "4097", () => world.Mesh(5000, 5000));
        Refuses(Status.TooLarge, "2 GB", () => world.Fill<ushort>("height", 131073, 131073));
        Refuses(Status.TooLarge, "in parts", () => new World("7", "preset=endless").Objects(new Region(-1e6, -1e6, 2e6, 2e6)));

        string hill = "{\"kind\": \"raise\", \"at\": [0, 0], \"radius\": 16384, \"by\": 1}";
        string hills = "[" + string.Join(",", Enumerable.Repeat(hill, 501)) + "]";
        Refuses(Status.TooLarge, "cost is at least 501", () => new World("7").WithEdits(hills));
        World.SetCostLimit(501);
        Check(new World("7").WithEdits(hills).Cost() == 501, "a raised cost limit");

        Ground ground = world.Ground(1);
        double height = ground.Height(5, 5);
        world.Dispose();
        world.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Check(ground.Height(5, 5) == height, "a ground outlives its world");
        try { world.Digest(); Check(false, "a freed world is refused"); }
        catch (ObjectDisposedException) { checks++; }
    }

    static void TerrainSample()
    {
        var sample = new IsoterraTerrain { Cells = 32 };
        var asset = new UnityEngine.TerrainData { alphamapResolution = 33, terrainLayers = new object[4], treePrototypes = new object[1] };
        sample.GetComponent<UnityEngine.Terrain>().terrainData = asset;
        sample.Start();
        var data = sample.GetComponent<UnityEngine.Terrain>().terrainData;
        Check(asset.Heights == null && asset.Weights == null && asset.Trees == null && asset.size.x == 0, "the user's asset");
        Check(sample.GetComponent<UnityEngine.TerrainCollider>().terrainData == data, "the sample's collider");
        var same = new World(sample.Seed, sample.Options);
        // Column 20 and row 12 from the south-west are 256 m east and 256 m south of the centre.
        double height = sample.transform.position.y + data.Heights[12, 20] * data.size.y;
        Check(Math.Abs(height - same.Height(256, 256)) < 0.01, "the sample's heights");
        Check(Math.Round(255 * data.Weights[12, 20, 0]) == same.Cover(256, 256).Grass, "the sample's paint");
        Point foot = same.Objects().First(it => it.Class == ObjectClass.Tree).Foot;
        Check(Math.Abs(sample.transform.position.z + data.Trees[0].position.z * data.size.z + foot.Y) < 0.01, "the sample's trees");
    }

    static int Main(string[] arguments)
    {
        foreach (string line in File.ReadLines(arguments[0]).Where(line => !line.StartsWith("#")))
        {
            string[] words = line.Split('\t');
            object answer = Answer(words);
            var numbers = answer as double[];
            Check(numbers?.SequenceEqual(words.Last().Split(' ').Select(Number)) ?? words.Last().Equals(answer), line);
        }
        Errors();
        TerrainSample();
        Console.WriteLine($"C#: {checks - failures} of {checks} answers and checks are right");
        return failures;
    }
}
