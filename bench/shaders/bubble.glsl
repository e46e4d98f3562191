// The technique Hlsl of examples/bubble/bubble.fx.
#ifdef VERTEX

uniform mat4 World, ViewProjection, ViewInverse;
uniform vec4 Directions[4], Heights, Speeds;
uniform vec2 Opacity;
uniform float Time, Age;

in vec3 in_position0, in_normal0, in_tangent0, in_binormal0;
in vec2 in_texcoord0;
out float fresnel;
out vec2 film;
out vec3 reflection;

const float TURN = 6.2831853;

void main()
{
    mat4x3 directions = mat4x3(Directions[0].xyz, Directions[1].xyz, Directions[2].xyz, Directions[3].xyz);
    vec4 angles = TURN * (in_position0 * directions + Speeds * (Time + Age));
    vec4 place = World * vec4(in_position0 + in_normal0 * dot(sin(angles), Heights), 1);

    vec3 rise = TURN * (directions * (cos(angles) * Heights));
    vec3 normal = in_normal0 - in_tangent0 * dot(rise, in_tangent0) - in_binormal0 * dot(rise, in_binormal0);
    normal = normalize(mat3(World) * normal);

    vec3 ray = normalize(place.xyz - ViewInverse[3].xyz);
    float edge = 1.0 - abs(dot(ray, normal));
    gl_Position = ViewProjection * place;
    fresnel = clamp(Opacity.x + Opacity.y * edge * edge, 0.0, 1.0);
    film = in_texcoord0 + vec2(0.04 * Time + 0.37 * Age, 0);
    reflection = reflect(ray, normal);
}

#else

uniform sampler2D Film;
uniform samplerCube Room;

in float fresnel;
in vec2 film;
in vec3 reflection;
out vec4 pixel;

void main()
{
    vec4 room = texture(Room, reflection);
    vec3 tinted = clamp(4.0 * texture(Film, film).rgb * room.rgb, 0.0, 1.0);
    pixel = vec4(mix(tinted, vec3(1), room.a), clamp(fresnel + room.a, 0.0, 1.0));
}

#endif
