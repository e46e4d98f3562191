; The bubble's vertex shader. It does what ripple() in bubble.fx does, and that file sets its constants.
;
;   c0-c2    world matrix             c8-c11   the four waves' directions      c14  the waves' phases, in turns
;   c3-c6    view and projection      c12      their heights                   c15  opacity head-on, and its rise
;   c7       the eye                  c13      the film's drift
vs.1.1
dcl_position v0
dcl_normal v1
dcl_texcoord v2
dcl_tangent v3
dcl_binormal v4

def c20, 0.5, 6.2831853, -3.1415927, 1
def c21, -1.6666667e-1, 8.3333333e-3, -1.9841270e-4, 2.7557319e-6 ; the series of sin(x) / x, in powers of x * x
def c22, -0.5, 4.1666667e-2, -1.3888889e-3, 2.4801587e-5          ; and of cos(x)
def c23, -2.5052108e-8, -2.7557319e-7, 0, 0                       ; the last term of each

; r0 = each wave's angle at this vertex, from -pi to pi. frc gives two numbers at a time.
dp3 r0.x, v0, c8
dp3 r0.y, v0, c9
dp3 r0.z, v0, c10
dp3 r0.w, v0, c11
add r0, r0, c14
add r0, r0, c20.x
frc r1.xy, r0.zwzw
frc r2.xy, r0
mov r2.zw, r1.xyxy
mad r0, r2, c20.y, c20.z

; r2 = the sines, and r3 = the cosines, times the heights.
mul r1, r0, r0
mul r2, r1, c23.x
add r2, r2, c21.w
mad r2, r2, r1, c21.z
mad r2, r2, r1, c21.y
mad r2, r2, r1, c21.x
mad r2, r2, r1, c20.w
mul r2, r2, r0
mul r3, r1, c23.y
add r3, r3, c22.w
mad r3, r3, r1, c22.z
mad r3, r3, r1, c22.y
mad r3, r3, r1, c22.x
mad r3, r3, r1, c20.w
mul r3, r3, c12

; r5 = the vertex, moved along its normal, in the world.
dp4 r2.x, r2, c12
mov r4, v0
mad r4.xyz, v1, r2.x, r4
m4x3 r5.xyz, r4, c0
mov r5.w, c20.w
m4x4 oPos, r5, c3

; r4 = the way in which the surface rises.
mul r4.xyz, c8, r3.x
mad r4.xyz, c9, r3.y, r4
mad r4.xyz, c10, r3.z, r4
mad r4.xyz, c11, r3.w, r4
mul r4.xyz, r4, c20.y

; r6 = the normal, leaning away from that along the tangent and the binormal.
dp3 r0.x, r4, v3
dp3 r0.y, r4, v4
mov r4.xyz, v1
mad r4.xyz, v3, -r0.x, r4
mad r4.xyz, v4, -r0.y, r4
m3x3 r6.xyz, r4, c0
dp3 r6.w, r6, r6
rsq r6.w, r6.w
mul r6.xyz, r6, r6.w

; r7 = the ray from the eye. Its reflection looks up the room.
add r7.xyz, r5, -c7
dp3 r7.w, r7, r7
rsq r7.w, r7.w
mul r7.xyz, r7, r7.w
dp3 r0.x, r7, r6
add r0.y, r0.x, r0.x
mad oT1.xyz, r6, -r0.y, r7
add oT0.xy, v2, c13

; Fresnel: the film shows most where it is seen edge-on, from either side.
max r0.x, r0.x, -r0.x
add r0.x, c20.w, -r0.x
mul r0.x, r0.x, r0.x
mad oD0, r0.x, c15.y, c15.x
