using System;
using UnityEngine;

namespace Tilth
{
    // The part of manifest.json that Unity needs. Where the file lacks an object, JsonUtility gives an empty one.
    // Tilth's north is -Z and Unity's is +Z, so places and turns are mirrored.

    [Serializable]
    public class Manifest
    {
        public string generator;
        public Sun sun;
        public Ground ground;
        public Part water, roads, bridges;
        public Model[] models;
        public Plants[] plants;
        public Node[] nodes;
        public Link[] joints;

        public static Vector3 Size(float[] numbers) => new Vector3(numbers[0], numbers[1], numbers[2]);
        public static Vector3 Place(float[] numbers, int at = 0) => new Vector3(numbers[at], numbers[at + 1], -numbers[at + 2]);
        public static Quaternion Turn(float[] numbers, int at = 0) =>
            new Quaternion(-numbers[at], -numbers[at + 1], numbers[at + 2], numbers[at + 3]);
    }

    [Serializable]
    public class Sun { public float[] towards; public float energy; }

    [Serializable]
    public class Part { public string mesh; }

    [Serializable]
    public class Model { public string name, file; public string[] clips; }

    [Serializable]
    public class Heightmap
    {
        public string file;
        public float resolution, terrain_width_m, terrain_height_m, terrain_length_m, position_y_m;
    }

    [Serializable]
    public class Layer { public string name, weights, colour, normal; public float tile_m, roughness; }

    [Serializable]
    public class Ground { public string colour, bare; public Heightmap heightmap; public Layer[] materials; }

    [Serializable]
    public class Plants { public string layer, list, density; public int model; public float most_per_m2, range_m, size; }

    [Serializable]
    public class Lens { public float fov_deg, ortho_height_m; }

    [Serializable]
    public class Lamp { public float[] colour; public float energy, intensity, range_m; }

    [Serializable]
    public class Body { public string shape; public float mass, friction, bounce; public float[] position, rotation, size; }

    [Serializable]
    public class Node
    {
        public string name, kind;
        public int parent, model, clip;
        public bool loops;
        public float[] position, rotation, scale, model_scale;
        public Lens camera;
        public Lamp light;
        public Body body;
    }

    [Serializable]
    public class Link { public string name, type; public int first, second; public float[] position, rotation; }
}
