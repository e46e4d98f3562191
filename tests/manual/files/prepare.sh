# Makes the other files that the samples name, in a folder that holds these, the samples and the examples.
set -e
mkdir -p Effects/Water maps presets
for name in water.fx Blur.fx Effects/Water/Deep.fx; do cp glass.fx $name; done
for name in sky bricks room; do cp examples/bubble/room.dds $name.dds; done
for name in skin mesh; do cp examples/bubble/bubble.vsh $name.vsh; done
cp examples/bubble/bubble.psh terrain.psh
effigy preview examples/bubble/film.bmp -o photo.png
{ printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 64 +X 128\n' && head -c 32768 /dev/zero | tr '\0' '\200'; } >hall.hdr
cp photo.png maps/frost.png
echo 'float4 shade() : COLOR { return 1; }' >mesh.shader
echo 'float Sum = CUBE + LIGHTS; technique { pass {} }' >preview.fx
{ cat textures-1.hlsl && echo 'technique { pass {} }'; } >marble.fx
cp getting-started-1.hlsl rim.fx
cp probe-1.hlsl glow.fx
cp scenes-1.lua scene.lua
cp descriptors-1.xml glass.xml
effigy compile water.fx -o Water.xnb
effigy-fxc /nologo /T ps_2_0 /Fo shader.pso Blur.fx
