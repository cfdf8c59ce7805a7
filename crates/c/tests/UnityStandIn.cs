// As much of Unity's interface as the sample uses, so that it can be compiled and run without Unity.

using System;
using System.Linq;

namespace UnityEngine
{
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public static class Mathf { public const float Deg2Rad = (float)Math.PI / 180; }
    public struct Color { public static Color white => new Color(); }
    public class Transform { public Vector3 position; }
    public class Terrain { public TerrainData terrainData; }
    public class TerrainCollider { public TerrainData terrainData; }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct TreeInstance
    {
        public Vector3 position;
        public float rotation, widthScale, heightScale;
        public Color color, lightmapColor;
    }

    public class MonoBehaviour
    {
        private readonly object[] components = { new Terrain(), new TerrainCollider() };
        public Transform transform = new Transform();
        public T GetComponent<T>() => components.OfType<T>().First();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public static void Destroy(object asset) { }
    }

    public class TerrainData
    {
        public int heightmapResolution, alphamapResolution;
        public int alphamapLayers => terrainLayers.Length;
        public Vector3 size;
        public object[] terrainLayers = { }, treePrototypes = { };
        public float[,] Heights;
        public float[,,] Weights;
        public TreeInstance[] Trees;
        public void SetHeights(int x, int y, float[,] heights) => Heights = heights;
        public void SetAlphamaps(int x, int y, float[,,] weights) => Weights = weights;
        public void SetTreeInstances(TreeInstance[] trees, bool snap) => Trees = trees;
    }
}
