# Godot 3 reads the levels that scripts/release-check has exported into this folder.
extends SceneTree


func image(name: String) -> Image:
	var loaded := Image.new()
	loaded.load(name)
	loaded.convert(Image.FORMAT_RF)
	loaded.lock()
	return loaded


# The greatest distance between an object's foot and the heightmap, whose samples are `spacing` apart.
func worst_foot(spacing: float) -> float:
	var heights := image("level.exr")
	var rows := File.new()
	rows.open("level_objects.csv", File.READ)
	rows.get_line()
	var worst := -1.0
	while rows.get_position() < rows.get_len():
		var row := rows.get_csv_line()
		var ground := heights.get_pixel(int(round(float(row[3]) / spacing)), int(round(float(row[5]) / spacing))).r
		worst = max(worst, abs(ground - float(row[4])))
	return worst


# How many vertices of the control map have grass, which is texture 0, blended with another.
# Some of those are denormal floats, which a careless reader would flush to zero.
func blended_grass() -> int:
	var words := StreamPeerBuffer.new()
	words.data_array = image("level_control_x0_y0.exr").get_data()
	var count := 0
	while words.get_available_bytes() > 0:
		var bits := words.get_u32()
		count += int(bits >> 23 == 0 and (bits >> 14) & 255 > 0)
	return count


func _init() -> void:
	var worst := worst_foot(4.0)
	var blended := blended_grass()
	print("objects are within %.2f m of the nearest height, and %d vertices blend grass with rock" % [worst, blended])
	quit(0 if worst >= 0.0 and worst < 4.0 and blended > 0 else 1)
