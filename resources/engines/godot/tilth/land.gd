@tool
extends RefCounted
## The ground, water, roads and plants.

const Things := preload("things.gd")
const GROUND_SHADER := preload("ground.gdshader")
const FLOATS_PER_PLANT := 9
## Metres. Godot culls and simplifies a MultiMesh as a whole, so plants are put in squares.
const PLOT := 128.0


func build(holder: Node3D, manifest: Dictionary, plant_range: float) -> void:
	for part: String in ["ground", "water", "roads", "bridges"]:
		if not manifest.has(part):
			continue
		var model := Things.instance(manifest[part]["mesh"])
		holder.add_child(model)
		if part == "ground":
			Things.meshes(model)[0].material_override = _ground_material(manifest[part])
			holder.add_child(_ground_body(manifest[part]))
		elif part == "bridges":
			Things.make_solid(model)
	for plants: Dictionary in manifest["plants"]:
		if plants.has("list"):
			_add_plants(holder, plants, manifest["models"][int(plants["model"])]["file"], plant_range)


func _floats(file: String) -> PackedFloat32Array:
	return FileAccess.get_file_as_bytes("res://" + file).to_float32_array()


## With a layer for each material, at the size of the largest picture.
func _layers(materials: Array, key: String) -> Texture2DArray:
	var images: Array[Image] = []
	var size := Vector2i.ONE
	for material: Dictionary in materials:
		var texture: Texture2D = load("res://" + material[key])
		var image: Image = texture.get_image().duplicate()
		if image.is_compressed():
			image.decompress()
		image.clear_mipmaps()
		image.convert(Image.FORMAT_R8 if key == "weights" else Image.FORMAT_RGBA8)
		size = image.get_size() if image.get_width() > size.x else size
		images.append(image)
	for image: Image in images:
		image.resize(size.x, size.y)
		image.generate_mipmaps()
	var layers := Texture2DArray.new()
	layers.create_from_images(images)
	return layers


func _ground_material(ground: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = GROUND_SHADER
	material.set_shader_parameter("colour", load("res://" + ground["colour"]))
	material.set_shader_parameter("extent", Vector2(ground["width_m"], ground["depth_m"]))
	var layers: Array = ground["materials"]
	material.set_shader_parameter("count", layers.size())
	if layers.is_empty():
		return material
	var means := PackedVector3Array()
	var frames := PackedVector3Array()
	for layer: Dictionary in layers:
		var turn := Vector2.from_angle(deg_to_rad(layer["rotation_deg"])) / float(layer["tile_m"])
		means.append(Things.vector(layer["mean"]))
		frames.append(Vector3(turn.x, turn.y, layer["roughness"]))
	material.set_shader_parameter("means", means)
	material.set_shader_parameter("frames", frames)
	material.set_shader_parameter("weights", _layers(layers, "weights"))
	material.set_shader_parameter("pictures", _layers(layers, "colour"))
	material.set_shader_parameter("normals", _layers(layers, "normal"))
	return material


func _ground_body(ground: Dictionary) -> StaticBody3D:
	var shape := HeightMapShape3D.new()
	shape.map_width = int(ground["columns"])
	shape.map_depth = int(ground["rows"])
	# Its cells are one unit wide, and the scale that widens them should be even.
	var cell: float = ground["width_m"] / (shape.map_width - 1)
	var heights := _floats(ground["heights"])
	for index: int in heights.size():
		heights[index] /= cell
	shape.map_data = heights
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.scale = Vector3(cell, cell, ground["depth_m"] / (shape.map_depth - 1))
	var body := StaticBody3D.new()
	body.add_child(collider)
	return body


func _add_plants(holder: Node3D, plants: Dictionary, file: String, plant_range: float) -> void:
	var model := Things.instance(file)
	var mesh: Mesh = Things.meshes(model)[0].mesh
	model.free()
	for surface: int in mesh.get_surface_count():
		(mesh.surface_get_material(surface) as BaseMaterial3D).vertex_color_use_as_albedo = true

	var rows := _floats(plants["list"])
	var plots := {}
	for at: int in range(0, rows.size(), FLOATS_PER_PLANT):
		var plot := Vector2i(floori(rows[at] / PLOT), floori(rows[at + 2] / PLOT))
		if not plots.has(plot):
			plots[plot] = []
		plots[plot].append(at)
	for starts: Array in plots.values():
		var copies := MultiMesh.new()
		copies.transform_format = MultiMesh.TRANSFORM_3D
		copies.use_colors = true
		copies.mesh = mesh
		copies.instance_count = starts.size()
		for index: int in starts.size():
			var at: int = starts[index]
			var turn := Quaternion(rows[at + 3], rows[at + 4], rows[at + 5], rows[at + 6]).normalized()
			var place := Vector3(rows[at], rows[at + 1], rows[at + 2])
			copies.set_instance_transform(index, Transform3D(Basis(turn).scaled(Vector3.ONE * rows[at + 7]), place))
			copies.set_instance_color(index, Color(rows[at + 8], rows[at + 8], rows[at + 8]))
		var drawn := MultiMeshInstance3D.new()
		drawn.multimesh = copies
		drawn.visibility_range_end = plant_range
		holder.add_child(drawn)
