// examples/lighting/surface.fx, with what it takes from engine/Types.h.
#ifdef VERTEX

uniform mat4 mWorld, mWorldViewProjection, mViewInverse;
uniform vec4 LightPosition;
uniform float LightRange, NewDiffuseUTile, NewDiffuseVTile, NewBumpUTile, NewBumpVTile;

in vec4 in_position0;
in vec3 in_normal0, in_tangent0, in_binormal0;
in vec2 in_texcoord0;
out vec4 coordinates;
out vec3 toLight, toEye, offset;

void main()
{
    mat3 world = mat3(mWorld);
    mat3 cofactors = mat3(cross(world[1], world[2]), cross(world[2], world[0]), cross(world[0], world[1]));
    vec3 normal = cofactors * in_normal0 * dot(world[0], cofactors[0]);
    mat3 frame = mat3(normalize(world * in_tangent0), normalize(world * in_binormal0), normalize(normal));
    vec3 place = (mWorld * in_position0).xyz;
    coordinates = in_texcoord0.xyxy * vec4(NewDiffuseUTile, NewDiffuseVTile, NewBumpUTile, NewBumpVTile);
    offset = LightPosition.w > 0.0 ? (LightPosition.xyz - place) / LightRange : LightPosition.xyz * 0.001;
    toLight = offset * frame;
    toEye = (mViewInverse[3].xyz - place) * frame;
    gl_Position = mWorldViewProjection * in_position0;
}

#else

uniform sampler2D Colors, Normals;
uniform vec4 LightColor, AmbientColor;
uniform vec3 LightDirection, Tint;
uniform vec2 LightCone;
uniform float Gloss, Sharpness;
uniform bool useSRGB;

in vec4 coordinates;
in vec3 toLight, toEye, offset;
out vec4 pixel;

#define saturate(x) clamp(x, 0.0, 1.0)

void main()
{
    vec4 color = texture(Colors, coordinates.xy);
    vec3 bump = texture(Normals, coordinates.zw).rgb;
    if (useSRGB)
        bump = mix(1.055 * pow(bump, vec3(1.0 / 2.4)) - 0.055, bump * 12.92, lessThan(bump, vec3(0.0031308)));
    vec3 normal = normalize(bump * 2.0 - 1.0), incoming = normalize(toLight);
    vec3 halfway = normalize(incoming + normalize(toEye));
    float highlight = Gloss * color.a * pow(saturate(dot(normal, halfway)), Sharpness);

    float square = dot(offset, offset);
    float cone = saturate(LightCone.y - dot(offset, LightDirection) * inversesqrt(square) * LightCone.x);
    float fade = saturate(1.0 - square) * cone;
    vec3 light = LightColor.rgb * (saturate(dot(normal, incoming)) * fade * fade);
    pixel = vec4(color.rgb * Tint * (light + AmbientColor.rgb) + highlight * light, 1);
}

#endif
