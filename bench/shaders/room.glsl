// examples/bubble/room.fx.
uniform mat4 ViewProjection, ViewInverse;

#ifdef VERTEX

in vec3 in_position0;
out vec3 corner, screen;

void main()
{
    corner = in_position0;
    gl_Position = ViewProjection * vec4(ViewInverse[3].xyz + in_position0, 1);
    screen = gl_Position.xyw;
}

#else

uniform float Blur, Glow;
uniform samplerCube Room;

in vec3 corner, screen;
out vec4 pixel;

const int TAPS = 96;
const float GOLDEN_ANGLE = 2.3999632;

void main()
{
    vec3 ray = normalize(corner), across = Blur * normalize(cross(ViewInverse[1].xyz, ray)), up = cross(ray, across);
    vec3 light = vec3(0);
    for (int i = 0; i < TAPS; i++) {
        float angle = float(i) * GOLDEN_ANGLE;
        vec2 tap = sqrt((float(i) + 0.5) / float(TAPS)) * vec2(cos(angle), sin(angle));
        vec4 room = textureLod(Room, ray + tap.x * across + tap.y * up, 0.0);
        light += room.rgb * room.rgb * (1.0 + Glow * room.a);
    }
    vec2 place = screen.xy / screen.z;
    pixel = vec4(sqrt(1.0 - exp(light * ((0.35 * dot(place, place) - 1.1) / float(TAPS)))), 1);
}

#endif
