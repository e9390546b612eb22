// Just enough of the shape of Unity's API to run the manual's components. The one wall is the plane z = WallAt.
using System;

namespace UnityEngine
{
    public class Object
    {
        public string name = "object";

        public static implicit operator bool(Object value) => value is not null;
    }

    public class MonoBehaviour : Object
    {
        public Transform transform { get; } = new Transform();
    }

    public class Transform
    {
        public Vector3 position, forward = new Vector3(0, 0, 1);
    }

    public class TextAsset : Object
    {
        public string text;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct LayerMask
    {
        public static implicit operator int(LayerMask mask) => 1;
    }

    public enum QueryTriggerInteraction { Ignore }

    public static class Application
    {
        public static string persistentDataPath => ".";
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
    }

    public static class Physics
    {
        public static float WallAt;

        public static bool Linecast(Vector3 start, Vector3 end, int layerMask, QueryTriggerInteraction triggers) =>
            start.z < WallAt != end.z < WallAt;
    }

    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }
}
