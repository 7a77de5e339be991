"""Builds a level from a Tilth bundle.

Run `blender --python tilth_level.py` beside a manifest.json, or install this file as an add-on and use
File > Import > Tilth level. Building again replaces the level's collection, and touches nothing else.
"""

import json
import math
from pathlib import Path
from typing import Any

import bpy
import numpy
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix, Quaternion, Vector

bl_info = {
    "name": "Tilth level",
    "description": "Builds the ground, plants and objects of a Tilth bundle",
    "location": "File > Import > Tilth level",
    "blender": (3, 4, 0),
    "category": "Import-Export",
}

Entry = dict[str, Any]
UPRIGHT = Matrix.Rotation(math.pi / 2, 4, "X")  # From Tilth's Y up to Blender's Z up.


def turn_of(numbers: list[float]) -> Any:
    return Quaternion((numbers[3], *numbers[:3]))


def in_blender(matrix: Any) -> Any:
    return UPRIGHT @ matrix @ UPRIGHT.transposed()


class Tree:
    """Adds nodes to a shader or to geometry nodes, each in the next column."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree

    def add(self, kind: str, inputs: dict[Any, Any], **settings: Any) -> Any:
        node = self.tree.nodes.new(kind)
        node.location = (220 * (len(self.tree.nodes) % 9) - 2400, -320 * (len(self.tree.nodes) // 9))
        for name, value in settings.items():
            setattr(node, name, value)
        for name, value in inputs.items():
            self.feed(node.inputs[name], value)
        return node

    def feed(self, socket: Any, value: Any) -> None:
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        else:
            socket.default_value = value

    def first(self, kind: str, inputs: dict[Any, Any], **settings: Any) -> Any:
        return next(socket for socket in self.add(kind, inputs, **settings).outputs if socket.enabled)

    def mix(self, share: Any, under: Any, over: Any, blend: str = "MIX") -> Any:
        return self.first("ShaderNodeMixRGB", {0: share, 1: under, 2: over}, blend_type=blend)


class Level:
    def __init__(self, manifest: Path) -> None:
        self.folder = manifest.resolve().parent
        self.manifest: Entry = json.loads(manifest.read_text(encoding="utf-8"))
        if self.manifest.get("generator") != "Tilth":
            raise ValueError(f"{manifest} is not the manifest of a Tilth bundle")
        self.meshes: dict[int, Any] = {}
        self.scene = bpy.context.scene
        self.collection = self.empty_collection()

    def empty_collection(self) -> Any:
        for collection in self.scene.collection.children_recursive:
            if collection.get("tilth") == str(self.folder):
                bpy.data.batch_remove([item for item in bpy.data.objects if item.get("tilth") == str(self.folder)])
                return collection
        collection = bpy.data.collections.new(self.folder.name)
        collection["tilth"] = str(self.folder)
        self.scene.collection.children.link(collection)
        return collection

    def build(self) -> None:
        if "ground" in self.manifest:
            self.add_ground(self.manifest["ground"])
        for part in ("water", "roads", "bridges"):
            if part in self.manifest:
                self.import_glb(self.manifest[part]["mesh"])
        for plants in self.manifest["plants"]:
            if "list" in plants:
                self.add_plants(plants)
        placed: list[tuple[Any, Any]] = []
        for node in self.manifest["nodes"]:
            placed.append(self.add_node(node, placed))
        self.add_daylight(self.manifest["sun"])
        for screen in bpy.data.screens:
            for area in screen.areas:
                if area.type == "VIEW_3D":
                    area.spaces[0].clip_end = 1e5

    def keep(self, item: Any) -> Any:
        for collection in item.users_collection:
            collection.objects.unlink(item)
        self.collection.objects.link(item)
        item["tilth"] = str(self.folder)
        return item

    def new_object(self, name: str, data: Any) -> Any:
        return self.keep(bpy.data.objects.new(name, data))

    def import_glb(self, name: str) -> list[Any]:
        # The importer of Blender 3.4 uses this name, which Debian 12's NumPy has dropped.
        vars(numpy).setdefault("bool", bool)
        before = set(bpy.data.objects)
        bpy.ops.import_scene.gltf(filepath=str(self.folder / name))
        return [self.keep(item) for item in set(bpy.data.objects) - before]

    def mesh_of(self, model: int) -> Any:
        """For a model that is one mesh."""
        if model not in self.meshes:
            (item,) = self.import_glb(self.manifest["models"][model]["file"])
            self.meshes[model] = item.data
            bpy.data.objects.remove(item)
        return self.meshes[model]

    def picture(self, tree: Tree, name: str, place: Any, is_colour: bool, **settings: Any) -> Any:
        image = bpy.data.images.load(str(self.folder / name), check_existing=True)
        image.reload()
        image.colorspace_settings.name = "sRGB" if is_colour else "Non-Color"
        return tree.first("ShaderNodeTexImage", {"Vector": place}, image=image, **settings)

    def add_ground(self, ground: Entry) -> None:
        columns, rows = ground["columns"], ground["rows"]
        heights = numpy.fromfile(self.folder / ground["heights"], "<f4")
        east, north = numpy.meshgrid(numpy.linspace(-0.5, 0.5, columns) * ground["width_m"],
                                     numpy.linspace(0.5, -0.5, rows) * ground["depth_m"])
        # Each cell is split from its north-west corner to its south-east one, as in Tilth.
        first = numpy.arange(rows * columns, dtype=numpy.int32).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        corners = (first + numpy.array([0, columns, columns + 1, 0, columns + 1, 1], numpy.int32)).reshape(-1, 3)
        corners = corners[~numpy.isnan(heights[corners]).any(axis=1)]
        heights[numpy.isnan(heights)] = ground["min_m"]

        mesh = bpy.data.meshes.new("ground")
        mesh.vertices.add(len(heights))
        mesh.vertices.foreach_set("co", numpy.column_stack([east.ravel(), north.ravel(), heights]).astype("f4").ravel())
        mesh.loops.add(corners.size)
        mesh.loops.foreach_set("vertex_index", corners.ravel())
        mesh.polygons.add(len(corners))
        mesh.polygons.foreach_set("loop_start", numpy.arange(0, corners.size, 3, dtype=numpy.int32))
        if bpy.app.version < (3, 6):
            mesh.polygons.foreach_set("loop_total", numpy.full(len(corners), 3, numpy.int32))
        mesh.polygons.foreach_set("use_smooth", numpy.ones(len(corners), bool))
        mesh.update(calc_edges=True)
        mesh.materials.append(self.ground_material(ground))
        self.new_object("ground", mesh)

    def ground_material(self, ground: Entry) -> Any:
        """The colour from afar, times each material's pattern where it lies."""
        material = bpy.data.materials.new("ground")
        material.use_nodes = True
        tree = Tree(material.node_tree)
        place = tree.add("ShaderNodeTexCoord", {}).outputs["Object"]

        def draped(name: str, is_colour: bool) -> Any:
            # The middles of the outermost pixels lie on the ground's edge.
            width, height = bpy.data.images.load(str(self.folder / name), check_existing=True).size
            scale = ((1 - 1 / width) / ground["width_m"], (1 - 1 / height) / ground["depth_m"], 0)
            mapped = tree.first("ShaderNodeMapping", {"Vector": place, "Location": (0.5, 0.5, 0), "Scale": scale})
            return self.picture(tree, name, mapped, is_colour, extension="EXTEND")

        pattern: Any = draped(ground["bare"], False) if "bare" in ground else (float(not ground["materials"]),) * 4
        for layer in ground["materials"]:
            tiled = tree.first("ShaderNodeMapping", {"Vector": place, "Scale": (1 / layer["tile_m"],) * 3,
                                                     "Rotation": (0, 0, math.radians(layer["rotation_deg"]))})
            colour = self.picture(tree, layer["colour"], tiled, True, projection="BOX", projection_blend=0.2)
            relative = tree.mix(1, colour, (*layer["mean"], 1), "DIVIDE")
            pattern = tree.mix(draped(layer["weights"], False), pattern, relative, "ADD")
        shader = next(node for node in tree.tree.nodes if node.type == "BSDF_PRINCIPLED")
        tree.feed(shader.inputs["Base Color"], tree.mix(1, draped(ground["colour"], True), pattern, "MULTIPLY"))
        tree.feed(shader.inputs["Roughness"], 1)
        tree.feed(shader.inputs["Specular" if "Specular" in shader.inputs else "Specular IOR Level"], 0.05)
        if ground["materials"]:
            tree.feed(shader.inputs["Normal"], tree.first("ShaderNodeBump", {"Height": pattern, "Distance": 0.02}))
        return material

    @staticmethod
    def suit_to_plants(material: Any) -> None:
        shader = next((node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED"), None)
        if shader is None:
            return
        tree = Tree(material.node_tree)
        colour = shader.inputs["Base Color"]
        own = colour.links[0].from_socket if colour.links else tuple(colour.default_value)
        dimming = tree.add("ShaderNodeAttribute", {}, attribute_type="INSTANCER", attribute_name="dimming")
        tree.feed(colour, tree.mix(dimming.outputs["Fac"], own, (0, 0, 0, 1)))
        if shader.inputs["Alpha"].links:  # Leaves, which let light through.
            through = tree.mix(shader.inputs["Alpha"].links[0].from_socket, (0, 0, 0, 1), colour.links[0].from_socket)
            output = shader.outputs[0].links[0].to_socket
            tree.feed(output, tree.first("ShaderNodeAddShader", {0: shader.outputs[0], 1: tree.first("ShaderNodeBsdfTranslucent", {0: through})}))



    def add_plants(self, plants: Entry) -> None:
        rows = numpy.fromfile(self.folder / plants["list"], "<f4").reshape(-1, 9)
        if plants["model"] not in self.meshes:
            for material in self.mesh_of(plants["model"]).materials:
                self.suit_to_plants(material)
        name = f"{plants['layer']}: {self.manifest['models'][plants['model']]['name']}"
        model = bpy.data.objects.new(name + " model", self.mesh_of(plants["model"]))
        model["tilth"] = str(self.folder)

        points = bpy.data.meshes.new(name)
        points.vertices.add(len(rows))
        points.vertices.foreach_set("co", numpy.column_stack([rows[:, 0], -rows[:, 2], rows[:, 1]]).ravel())
        turns = [angle for x, y, z, w in rows[:, 3:7].tolist() for angle in Quaternion((w, x, -z, y)).to_euler()]
        points.attributes.new("turn", "FLOAT_VECTOR", "POINT").data.foreach_set("vector", turns)
        points.attributes.new("size", "FLOAT", "POINT").data.foreach_set("value", rows[:, 7].copy())
        points.attributes.new("dimming", "FLOAT", "POINT").data.foreach_set("value", 1 - rows[:, 8])

        group = bpy.data.node_groups.new(name, "GeometryNodeTree")
        if bpy.app.version < (4, 0):
            group.inputs.new("NodeSocketGeometry", "Geometry")
            group.outputs.new("NodeSocketGeometry", "Geometry")
        else:
            for side in ("INPUT", "OUTPUT"):
                group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
        tree = Tree(group)
        copies = tree.first("GeometryNodeInstanceOnPoints", {
            "Points": tree.first("NodeGroupInput", {}),
            "Instance": tree.add("GeometryNodeObjectInfo", {"Object": model, "As Instance": True}).outputs["Geometry"],
            "Rotation": tree.first("GeometryNodeInputNamedAttribute", {"Name": "turn"}, data_type="FLOAT_VECTOR"),
            "Scale": tree.first("GeometryNodeInputNamedAttribute", {"Name": "size"}, data_type="FLOAT")})
        tree.add("NodeGroupOutput", {0: copies})
        self.new_object(name, points).modifiers.new("plants", "NODES").node_group = group

    def data_for(self, node: Entry) -> tuple[Any, Any]:
        """What a node's object holds, and the transform from that to the node."""
        if "camera" in node:
            camera = bpy.data.cameras.new(node["name"])
            camera.sensor_fit = "VERTICAL"
            camera.angle_y = math.radians(node["camera"]["fov_deg"])
            camera.clip_end = 1e5
            if node["camera"]["ortho_height_m"] > 0:
                camera.type = "ORTHO"
                camera.ortho_scale = node["camera"]["ortho_height_m"]
            return camera, UPRIGHT
        if "light" in node:
            light = bpy.data.lights.new(node["name"], "POINT" if node["light"]["range_m"] > 0 else "SUN")
            light.color = node["light"]["colour"]
            light.energy = node["light"]["energy"]
            return light, UPRIGHT
        if node["model"] >= 0 and not self.manifest["models"][node["model"]]["rigged"]:
            return self.mesh_of(node["model"]), in_blender(Matrix.Diagonal((*node["model_scale"], 1)))
        return None, Matrix()

    def add_node(self, node: Entry, placed: list[tuple[Any, Any]]) -> tuple[Any, Any]:
        """Gives the object for its children to hang from, and what undoes that object's own transform."""
        parent, undo = placed[node["parent"]] if node["parent"] >= 0 else (None, Matrix())
        place = in_blender(Matrix.LocRotScale(Vector(node["position"]), turn_of(node["rotation"]), Vector(node["scale"])))

        def hang(name: str, data: Any, holder: Any, inverse: Any, matrix: Any) -> Any:
            item = self.new_object(name, data)
            item.parent = holder
            item.matrix_parent_inverse = inverse
            item.matrix_basis = matrix
            return item

        spin = UPRIGHT @ Vector(node.get("spin_deg_s", (0, 0, 0)))
        if spin.length > 0 and "body" not in node:
            parent = hang(node["name"] + " spin", None, hang(node["name"] + " place", None, parent, undo, place), Matrix(), Matrix())
            parent.rotation_mode = "AXIS_ANGLE"
            parent.rotation_axis_angle = (0, *spin.normalized())
            per_frame = math.radians(spin.length) / self.scene.render.fps
            parent.driver_add("rotation_axis_angle", 0).driver.expression = f"(frame - 1) * {per_frame:.12f}"
            undo = place = Matrix()
        data, own = self.data_for(node)
        item = hang(node["name"], data, parent, undo, place @ own)
        if "camera" in node and not (self.scene.camera and self.scene.camera.get("tilth")):
            self.scene.camera = item
        if node["model"] >= 0 and data is None:
            self.add_rig(node, hang(node["name"] + " model", None, item, Matrix(), in_blender(Matrix.Diagonal((*node["model_scale"], 1)))))
        return item, own.inverted_safe()

    def add_rig(self, node: Entry, holder: Any) -> None:
        model = self.manifest["models"][node["model"]]
        wanted = model["clips"][node["clip"]].encode()[:63] if node["clip"] >= 0 else None
        for item in self.import_glb(model["file"]):
            item.parent = item.parent or holder
            for animated in (item, getattr(item.data, "shape_keys", None)):
                if animated and animated.animation_data:
                    animated.animation_data.action = None
                    for track in animated.animation_data.nla_tracks:
                        track.mute = track.name.encode() != wanted
                        track.strips[0].repeat = 1000 if node["loops"] else 1

    def add_daylight(self, sun: Entry) -> None:
        light = bpy.data.lights.new("sun", "SUN")
        light.energy = sun["energy"]
        self.new_object("sun", light).rotation_euler = (UPRIGHT @ Vector(sun["towards"])).to_track_quat("Z", "Y").to_euler()
        if self.scene.world is None:
            self.scene.world = bpy.data.worlds.new("sky")
            self.scene.world.use_nodes = False
            self.scene.world.color = (0.35, 0.48, 0.7)


class ImportTilthLevel(bpy.types.Operator, ImportHelper):  # type: ignore[misc]
    """Build the level that a Tilth bundle's manifest.json describes"""

    bl_idname = "import_scene.tilth"
    bl_label = "Import a Tilth level"
    bl_options = {"UNDO"}
    filename_ext = ".json"

    def execute(self, _context: Any) -> set[str]:
        try:
            Level(Path(self.filepath)).build()
        except (OSError, ValueError) as problem:
            self.report({"ERROR"}, str(problem))
            return {"CANCELLED"}
        return {"FINISHED"}


def add_to_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator(ImportTilthLevel.bl_idname, text="Tilth level (manifest.json)")


def register() -> None:
    bpy.utils.register_class(ImportTilthLevel)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportTilthLevel)


if __name__ == "__main__":
    if not bpy.data.filepath and not bpy.data.is_dirty and sorted(bpy.data.objects.keys()) == ["Camera", "Cube", "Light"]:
        bpy.data.batch_remove([*bpy.data.objects, *bpy.data.worlds])  # Blender's own start-up scene.
    Level(Path(__file__).with_name("manifest.json")).build()
