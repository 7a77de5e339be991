using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;
using UnityEngine.Rendering;
#if UNITY_6000_0_OR_NEWER
using Surface = UnityEngine.PhysicsMaterial;
#else
using Surface = UnityEngine.PhysicMaterial;
#endif

namespace Tilth
{
    /// <summary>The scene's nodes, with their models, clips, lights, cameras, bodies and joints.</summary>
    public class Things
    {
        readonly Level level;
        readonly List<Transform> placed = new List<Transform>();
        readonly Dictionary<int, Rigidbody> bodies = new Dictionary<int, Rigidbody>();

        public Things(Level level) => this.level = level;

        public void Build()
        {
            foreach (Node node in level.Manifest.nodes)
            {
                Transform item = Level.Child(node.name, node.parent < 0 ? level.Root : placed[node.parent]);
                item.localPosition = Manifest.Place(node.position);
                item.localRotation = Manifest.Turn(node.rotation);
                item.localScale = Manifest.Size(node.scale);
                if (node.kind == "camera")
                    AddCamera(item.gameObject, node.camera);
                if (node.kind == "light")
                    AddLight(item.gameObject, node.light);
                bool isBody = node.body != null && node.body.mass > 0;
                GameObject model = null;
                if (node.model >= 0)
                {
                    Model about = level.Manifest.models[node.model];
                    model = level.AddModel(about.file, item, Manifest.Size(node.model_scale), !isBody && item.GetComponentInParent<Rigidbody>() == null);
                    if (node.clip >= 0)
                        Play(model, about, node);
                }
                if (isBody)
                    AddBody(item, node.body, model);
                placed.Add(item);
            }
            foreach (Link link in level.Manifest.joints)
                AddJoint(link);
        }

        static void AddCamera(GameObject item, Lens lens)
        {
            Camera camera = item.AddComponent<Camera>();
            camera.fieldOfView = lens.fov_deg;
            camera.farClipPlane = 20000;
            camera.orthographic = lens.ortho_height_m > 0;
            if (camera.orthographic)
                camera.orthographicSize = lens.ortho_height_m / 2;
            camera.enabled = Camera.allCamerasCount == 1;
        }

        static void AddLight(GameObject item, Lamp lamp)
        {
            Light light = item.AddComponent<Light>();
            light.type = lamp.range_m > 0 ? LightType.Point : LightType.Directional;
            light.range = lamp.range_m;
            light.color = new Color(lamp.colour[0], lamp.colour[1], lamp.colour[2]).gamma;
            // The built-in pipeline fades a light to half at a fifth of its range, and the others by the square of the distance.
            light.intensity = lamp.range_m > 0 && GraphicsSettings.currentRenderPipeline == null ? 2 * lamp.intensity : lamp.energy;
        }

        void Play(GameObject model, Model about, Node node)
        {
            AnimationClip source = AssetDatabase.LoadAllAssetsAtPath(level.Folder + "/" + about.file)
                .OfType<AnimationClip>().FirstOrDefault(found => found.name == about.clips[node.clip]);
            if (source == null)
            {
                Debug.LogWarning(about.file + " was imported without its clip " + about.clips[node.clip]);
                return;
            }
            AnimationClip clip = level.Keep(Object.Instantiate(source), "clip" + placed.Count + ".anim");
            clip.legacy = false;
            AnimationClipSettings settings = AnimationUtility.GetAnimationClipSettings(clip);
            settings.loopTime = node.loops;
            AnimationUtility.SetAnimationClipSettings(clip, settings);
            if (!model.TryGetComponent(out Animator animator))
                animator = model.AddComponent<Animator>();
            animator.runtimeAnimatorController =
                AnimatorController.CreateAnimatorControllerAtPathWithClip(level.Folder + "/Built/clip" + placed.Count + ".controller", clip);
        }

        /// <summary>A body's sizes are in metres, so it stands at the top and the node goes within it.</summary>
        void AddBody(Transform item, Body body, GameObject model)
        {
            GameObject holder = Level.Child(item.name + " body", level.Root).gameObject;
            holder.transform.SetPositionAndRotation(Manifest.Place(body.position), Manifest.Turn(body.rotation));
            item.SetParent(holder.transform, true);
            (bodies[placed.Count] = holder.AddComponent<Rigidbody>()).mass = body.mass;
            Vector3 size = Manifest.Size(body.size);
            MeshFilter[] meshes = model == null ? new MeshFilter[0] : model.GetComponentsInChildren<MeshFilter>();
            if (body.shape == "sphere")
                holder.AddComponent<SphereCollider>().radius = Mathf.Max(size.x, size.y, size.z) / 2;
            else if (body.shape == "box" || meshes.Length == 0)
                holder.AddComponent<BoxCollider>().size = size;
            else
                foreach (MeshFilter mesh in meshes)
                    mesh.gameObject.AddComponent<MeshCollider>().convex = true;
            Surface surface = new Surface { staticFriction = body.friction, dynamicFriction = body.friction, bounciness = body.bounce };
            foreach (Collider collider in holder.GetComponentsInChildren<Collider>())
                collider.sharedMaterial = surface;
        }

        void AddJoint(Link link)
        {
            Transform first = bodies[link.first].transform;
            ConfigurableJoint joint = first.gameObject.AddComponent<ConfigurableJoint>();
            joint.connectedBody = link.second >= 0 ? bodies[link.second] : null;
            joint.anchor = first.InverseTransformPoint(Manifest.Place(link.position));
            joint.axis = first.InverseTransformDirection(Manifest.Turn(link.rotation) * Vector3.up);
            joint.secondaryAxis = first.InverseTransformDirection(Manifest.Turn(link.rotation) * Vector3.forward);
            joint.xMotion = Motion(link.type == "slider");
            joint.yMotion = joint.zMotion = Motion(false);
            joint.angularXMotion = Motion(link.type == "hinge" || link.type == "ball");
            joint.angularYMotion = joint.angularZMotion = Motion(link.type == "ball");
        }

        static ConfigurableJointMotion Motion(bool isFree) => isFree ? ConfigurableJointMotion.Free : ConfigurableJointMotion.Locked;
    }
}
