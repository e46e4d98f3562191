/* The records of instanced draws. Each draw's are a uniform block, written where no draw before it reads. */
#include "render/gl/gl.h"

enum { RING_SIZE = 1 << 22 };

int gpu_record_room(const Gpu *gpu)
{
    return (int)(gpu->records.block_size / VECTOR_SIZE);
}

void *gpu_open_records(Gpu *gpu, int vectors)
{
    Records *records = &gpu->records;
    records->start = (records->end + records->alignment - 1) / records->alignment * records->alignment;
    bool is_full = !records->buffer || records->start + records->block_size > RING_SIZE;
    if (!records->buffer)
        glGenBuffers(1, &records->buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, records->buffer);
    if (is_full) {
        glBufferData(GL_COPY_WRITE_BUFFER, RING_SIZE, NULL, GL_STREAM_DRAW);
        records->start = 0;
    }
    records->end = records->start + (size_t)vectors * VECTOR_SIZE;
    return glMapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)records->start, (GLsizeiptr)vectors * VECTOR_SIZE,
                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
}

void gpu_set_records(Gpu *gpu)
{
    const Records *records = &gpu->records;
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    glBindBufferRange(GL_UNIFORM_BUFFER, RECORDS_BINDING, records->buffer, (GLintptr)records->start,
                      (GLsizeiptr)records->block_size);
}
