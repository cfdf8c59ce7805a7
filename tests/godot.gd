# Godot 3 reads the level that scripts/release-check has exported into this folder.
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


func _init() -> void:
	var worst := worst_foot(4.0)
	print("every object is within %.2f m of the nearest height" % worst)
	quit(0 if worst >= 0.0 and worst < 4.0 else 1)
