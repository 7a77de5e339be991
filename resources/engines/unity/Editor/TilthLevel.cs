using System.IO;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Tilth
{
    /// <summary>Builds a bundle into the open scene, in place of what it built before.</summary>
    public class Level
    {
        public readonly string Folder;
        public readonly Manifest Manifest;
        public Transform Root;

        Level(string folder, Manifest manifest)
        {
            Folder = folder;
            Manifest = manifest;
        }

        [MenuItem("Tools/Build Tilth levels")]
        public static void BuildAll()
        {
            AssetDatabase.Refresh();
            foreach (string file in Directory.GetFiles("Assets", "manifest.json", SearchOption.AllDirectories))
            {
                Manifest manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText(file));
                if (manifest.generator == "Tilth")
                    new Level(Path.GetDirectoryName(file).Replace('\\', '/'), manifest).Build();
            }
            AssetDatabase.SaveAssets();
        }

        void Build()
        {
            foreach (Model model in Manifest.models)
                Prefab(model.file); // It throws before anything has changed.
            string name = "Tilth " + Path.GetFileName(Folder);
            GameObject old = GameObject.Find("/" + name);
            if (old != null)
                Object.DestroyImmediate(old);
            Root = new GameObject(name).transform;
            if (!AssetDatabase.IsValidFolder(Folder + "/Built"))
                AssetDatabase.CreateFolder(Folder, "Built");

            if (!string.IsNullOrEmpty(Manifest.ground?.colour))
                new Land(this).Build();
            foreach (Part part in new[] { Manifest.water, Manifest.roads, Manifest.bridges })
                if (!string.IsNullOrEmpty(part?.mesh))
                    AddModel(part.mesh, Root, Vector3.one, part == Manifest.bridges);
            new Things(this).Build();

            Light sun = Child("sun", Root).gameObject.AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.intensity = Manifest.sun.energy;
            sun.shadows = LightShadows.Soft;
            sun.transform.rotation = Quaternion.LookRotation(-Manifest.Place(Manifest.sun.towards));
            EditorSceneManager.MarkSceneDirty(Root.gameObject.scene);
        }

        public static Transform Child(string name, Transform parent)
        {
            Transform child = new GameObject(name).transform;
            child.SetParent(parent, false);
            return child;
        }

        /// <summary>Saves an asset, in place of any of that name.</summary>
        public T Keep<T>(T asset, string name) where T : Object
        {
            AssetDatabase.CreateAsset(asset, Folder + "/Built/" + name);
            return asset;
        }

        public GameObject Prefab(string file)
        {
            GameObject prefab = AssetDatabase.LoadAssetAtPath<GameObject>(Folder + "/" + file);
            if (prefab == null)
                throw new FileLoadException(file + " cannot be read. Add com.unity.cloud.gltfast in the Package Manager, and build again.");
            return prefab;
        }

        public GameObject AddModel(string file, Transform parent, Vector3 scale, bool isSolid)
        {
            Transform holder = Child(Path.GetFileNameWithoutExtension(file), parent);
            holder.localRotation = Quaternion.Euler(0, 180, 0); // glTFast mirrors X, where Tilth needs Z mirrored.
            holder.localScale = scale;
            GameObject model = (GameObject)PrefabUtility.InstantiatePrefab(Prefab(file), holder);
            if (isSolid)
                foreach (MeshFilter mesh in model.GetComponentsInChildren<MeshFilter>())
                    mesh.gameObject.AddComponent<MeshCollider>().sharedMesh = mesh.sharedMesh;
            return model;
        }
    }
}
