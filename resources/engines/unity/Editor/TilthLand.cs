using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Tilth
{
    /// <summary>The Terrain, with its layers, trees and details.</summary>
    public class Land
    {
        const int FloatsPerPlant = 9;

        readonly Level level;
        readonly Ground ground;
        readonly TerrainData data = new TerrainData();
        readonly Vector3 corner;

        public Land(Level level)
        {
            this.level = level;
            ground = level.Manifest.ground;
            Heightmap map = ground.heightmap;
            corner = new Vector3(-map.terrain_width_m / 2, map.position_y_m, -map.terrain_length_m / 2);
        }

        public void Build()
        {
            level.Keep(data, "terrain.asset"); // First, since its weights are saved within it.
            SetHeights();
            SetLayers();
            SetTrees();
            Plants[] details = level.Manifest.plants.Where(plants => !string.IsNullOrEmpty(plants.density)).ToArray();
            SetDetails(details);
            GameObject terrain = Terrain.CreateTerrainGameObject(data);
            terrain.transform.SetParent(level.Root, false);
            terrain.transform.localPosition = corner;
            if (details.Length > 0)
                terrain.GetComponent<Terrain>().detailObjectDistance = details.Max(plants => plants.range_m);
            EditorUtility.SetDirty(data);
        }

        byte[] Bytes(string file) => File.ReadAllBytes(level.Folder + "/" + file);

        /// <summary>A grey picture as shares of 1, by row from the south. Its outermost pixels lie on the edges.</summary>
        float[,] Shares(string file, int side)
        {
            Texture2D picture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
            picture.LoadImage(Bytes(file));
            Color32[] pixels = picture.GetPixels32();
            float[,] shares = new float[side, side];
            for (int row = 0; row < side; ++row)
                for (int column = 0; column < side; ++column)
                {
                    int x = Mathf.RoundToInt((picture.width - 1f) * column / (side - 1));
                    int y = Mathf.RoundToInt((picture.height - 1f) * row / (side - 1));
                    shares[row, column] = pixels[y * picture.width + x].r / 255f;
                }
            UnityEngine.Object.DestroyImmediate(picture);
            return shares;
        }

        void SetHeights()
        {
            Heightmap map = ground.heightmap;
            int side = (int)map.resolution;
            data.heightmapResolution = side; // Before the size, which it would change.
            data.size = new Vector3(map.terrain_width_m, map.terrain_height_m, map.terrain_length_m);
            byte[] levels = Bytes(map.file);
            float[,] heights = new float[side, side];
            for (int at = 0; at < side * side; ++at)
                heights[at / side, at % side] = BitConverter.ToUInt16(levels, 2 * at) / 65536f;
            data.SetHeights(0, 0, heights);
        }

        Texture2D Picture(string file, bool isNormal)
        {
            string path = level.Folder + "/" + file;
            TextureImporter importer = (TextureImporter)AssetImporter.GetAtPath(path);
            if (isNormal && importer.textureType != TextureImporterType.NormalMap)
            {
                importer.textureType = TextureImporterType.NormalMap;
                importer.SaveAndReimport();
            }
            return AssetDatabase.LoadAssetAtPath<Texture2D>(path);
        }

        void SetLayers()
        {
            List<TerrainLayer> layers = new List<TerrainLayer>();
            List<string> weights = new List<string>();
            foreach (Layer layer in ground.materials)
            {
                TerrainLayer made = new TerrainLayer
                {
                    diffuseTexture = Picture(layer.colour, false),
                    normalMapTexture = Picture(layer.normal, true),
                    tileSize = Vector2.one * layer.tile_m,
                    smoothness = 1 - layer.roughness
                };
                layers.Add(level.Keep(made, Path.GetFileNameWithoutExtension(layer.colour) + ".terrainlayer"));
                weights.Add(layer.weights);
            }
            if (layers.Count == 0 || !string.IsNullOrEmpty(ground.bare))
            {
                TerrainLayer bare = new TerrainLayer { diffuseTexture = Picture(ground.colour, false), tileSize = new Vector2(data.size.x, data.size.z) };
                layers.Add(level.Keep(bare, "bare.terrainlayer"));
                weights.Add(ground.bare);
            }
            int side = data.alphamapResolution = data.heightmapResolution - 1;
            data.terrainLayers = layers.ToArray();
            float[,,] all = new float[side, side, layers.Count];
            for (int layer = 0; layer < layers.Count; ++layer)
            {
                float[,] shares = layers.Count > 1 ? Shares(weights[layer], side) : null;
                for (int at = 0; at < side * side; ++at)
                    all[at / side, at % side, layer] = shares == null ? 1 : shares[at / side, at % side];
            }
            data.SetAlphamaps(0, 0, all);
        }

        /// <summary>A terrain wants the mesh at the top of its prefab, and turns a tree only if it has an LODGroup.</summary>
        GameObject Prototype(int model, bool isTree)
        {
            string file = level.Manifest.models[model].file;
            MeshFilter source = level.Prefab(file).GetComponentInChildren<MeshFilter>();
            GameObject plant = new GameObject(Path.GetFileNameWithoutExtension(file));
            plant.AddComponent<MeshFilter>().sharedMesh = source.sharedMesh;
            MeshRenderer renderer = plant.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = source.GetComponent<MeshRenderer>().sharedMaterials;
            if (isTree)
                plant.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.003f, new Renderer[] { renderer }) });
            GameObject prefab = PrefabUtility.SaveAsPrefabAsset(plant, level.Folder + "/Built/" + plant.name + (isTree ? "" : ".detail") + ".prefab");
            UnityEngine.Object.DestroyImmediate(plant);
            return prefab;
        }

        void SetTrees()
        {
            List<TreePrototype> prototypes = new List<TreePrototype>();
            List<TreeInstance> trees = new List<TreeInstance>();
            foreach (Plants plants in level.Manifest.plants.Where(entry => !string.IsNullOrEmpty(entry.list)))
            {
                byte[] bytes = Bytes(plants.list);
                float[] rows = new float[bytes.Length / sizeof(float)];
                Buffer.BlockCopy(bytes, 0, rows, 0, bytes.Length);
                for (int at = 0; at < rows.Length; at += FloatsPerPlant)
                {
                    Vector3 place = Manifest.Place(rows, at) - corner;
                    trees.Add(new TreeInstance
                    {
                        prototypeIndex = prototypes.Count,
                        position = new Vector3(place.x / data.size.x, place.y / data.size.y, place.z / data.size.z),
                        rotation = (Manifest.Turn(rows, at + 3).eulerAngles.y + 180) * Mathf.Deg2Rad,
                        widthScale = rows[at + 7],
                        heightScale = rows[at + 7],
                        color = new Color(rows[at + 8], rows[at + 8], rows[at + 8]).gamma,
                        lightmapColor = Color.white
                    });
                }
                prototypes.Add(new TreePrototype { prefab = Prototype(plants.model, true) });
            }
            data.treePrototypes = prototypes.ToArray();
            data.SetTreeInstances(trees.ToArray(), true);
        }

        void SetDetails(Plants[] details)
        {
            int side = data.heightmapResolution - 1;
            data.SetDetailResolution(side, 32);
#if UNITY_2022_2_OR_NEWER
            data.SetDetailScatterMode(DetailScatterMode.InstanceCountMode);
#endif
            data.detailPrototypes = details.Select(plants => new DetailPrototype
            {
                prototype = Prototype(plants.model, false),
                usePrototypeMesh = true,
                useInstancing = true,
                renderMode = DetailRenderMode.VertexLit,
                minWidth = plants.size,
                maxWidth = plants.size,
                minHeight = plants.size,
                maxHeight = plants.size
            }).ToArray();
            float cellArea = data.size.x * data.size.z / side / side;
            System.Random random = new System.Random(1);
            for (int layer = 0; layer < details.Length; ++layer)
            {
                float[,] shares = Shares(details[layer].density, side);
                int[,] counts = new int[side, side];
                for (int at = 0; at < side * side; ++at)
                    counts[at / side, at % side] = (int)(shares[at / side, at % side] * details[layer].most_per_m2 * cellArea + random.NextDouble());
                data.SetDetailLayer(0, 0, layer, counts);
            }
        }
    }
}
