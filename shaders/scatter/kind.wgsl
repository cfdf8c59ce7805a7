// The kinds of object.

const ISO_OAK: u32 = 0;
const ISO_BIRCH: u32 = 1;
const ISO_SPRUCE: u32 = 2;
const ISO_PINE: u32 = 3;
const ISO_ACACIA: u32 = 4;
const ISO_PALM: u32 = 5;
const ISO_KAPOK: u32 = 6;
const ISO_BUSH: u32 = 7;
const ISO_SAGEBRUSH: u32 = 8;
const ISO_BOULDER: u32 = 9;

fn iso_full_size(kind: u32) -> u32 {
    var decimetres = array(190u, 180u, 250u, 230u, 100u, 150u, 270u, 26u, 13u, 34u);
    return decimetres[kind];
}
