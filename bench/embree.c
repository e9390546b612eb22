#include "embree.h"

#include "measure.h"

#include <string.h>

RTCScene embree_scene(const Soup *soup) {
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device) {
        die("Embree", "it does not run on this machine");
    }
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    size_t corners = (size_t)soup->count * 3;
    float *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, corners);
    uint32_t *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, soup->count);
    if (!vertices || !indices) {
        die("Embree", "out of memory");
    }
    memcpy(vertices, soup->corners, corners * 12);
    for (uint32_t i = 0; i < corners; i++) {
        indices[i] = i;
    }
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(scene, geometry);
    rtcCommitScene(scene);
    rtcReleaseGeometry(geometry);
    rtcReleaseDevice(device);
    return scene;
}

RTCScene embree_town(const Town *town) {
    Soup soup = town_triangles(town);
    RTCScene scene = embree_scene(&soup);
    soup_free(&soup);
    return scene;
}
