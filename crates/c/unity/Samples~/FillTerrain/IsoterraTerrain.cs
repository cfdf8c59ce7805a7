using System.Linq;
using Isoterra;
using UnityEngine;

/// <summary>
/// Gives the Terrain on this object an island's heights. It also paints it if it has four layers (grass,
/// rock, sand and snow), and plants it if it has a tree prototype. The Terrain's own asset is left as it is.
/// </summary>
[RequireComponent(typeof(Terrain))]
public class IsoterraTerrain : MonoBehaviour
{
    public string Seed = "1234";
    public string Options = "preset=wild&extent=2048";
    [Tooltip("A power of two, from 32 to 4096")]
    public int Cells = 1024;
    [Tooltip("The height in metres of the first tree prototype")]
    public float TreeHeight = 20;

    private TerrainData data;

    public void Start()
    {
        // A change to an asset would outlast Play mode.
        Terrain terrain = GetComponent<Terrain>();
        TerrainData asset = terrain.terrainData;
        data = new TerrainData
        {
            alphamapResolution = asset.alphamapResolution,
            terrainLayers = asset.terrainLayers,
            treePrototypes = asset.treePrototypes,
        };
        using (var world = new World(Seed, Options))
        {
            WorldInfo info = world.Info();
            float extent = info.Extent, step = (float)info.MetresPerU16;
            data.heightmapResolution = Cells + 1;
            data.size = new Vector3(extent, ushort.MaxValue * step, extent);
            // The island's centre, at sea level, goes to the origin.
            transform.position = new Vector3(-extent / 2, -world.SeaLevel() * step, -extent / 2);
            SetHeights(world);
            if (data.alphamapLayers == 4) Paint(world);
            if (data.treePrototypes.Length > 0) Plant(world, extent);
        }
        terrain.terrainData = data;
        if (TryGetComponent(out TerrainCollider collider)) collider.terrainData = data;
    }

    public void OnDestroy() => Destroy(data);

    // Unity's first row is the south one, and isoterra's the north one.
    private void SetHeights(World world)
    {
        int side = data.heightmapResolution;
        ushort[] values = world.Fill<ushort>("height", side, side);
        var heights = new float[side, side];
        for (int i = 0; i < values.Length; i++) heights[side - 1 - i / side, i % side] = values[i] / (float)ushort.MaxValue;
        data.SetHeights(0, 0, heights);
    }

    private void Paint(World world)
    {
        int side = data.alphamapResolution;
        byte[] values = world.Fill<byte>("paint", side, side);
        var weights = new float[side, side, 4];
        for (int i = 0; i < values.Length; i++) weights[side - 1 - i / 4 / side, i / 4 % side, i % 4] = values[i] / 255f;
        data.SetAlphamaps(0, 0, weights);
    }

    private void Plant(World world, float extent)
    {
        var trees = world.Objects().Where(it => it.Class == ObjectClass.Tree).Select(tree => new TreeInstance
        {
            position = new Vector3(0.5f + (float)tree.Foot.X / extent, 0, 0.5f - (float)tree.Foot.Y / extent),
            rotation = tree.Yaw * Mathf.Deg2Rad,
            widthScale = (float)tree.Size / TreeHeight,
            heightScale = (float)tree.Size / TreeHeight,
            color = Color.white,
            lightmapColor = Color.white,
        });
        data.SetTreeInstances(trees.ToArray(), true);
    }
}
