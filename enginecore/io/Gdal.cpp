#include "io/Gdal.h"

#include "base/Text.h"
#include "io/RasterWriter.h"
#include "io/SharedGdal.h"

#include <atomic>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi_virtual.h>
#include <map>
#include <mutex>

namespace tilth {
namespace {

std::atomic<bool> isShared = false;

std::map<std::string_view, GDALDriver*>& unlistedDrivers() {
    static auto* const drivers =
        new std::map<std::string_view, GDALDriver*>; // GDAL's own are never freed either.
    return *drivers;
}

/// GDAL opens a raster's .msk and .ovr with any driver that it has, and some of those connect to servers.
void registerDrivers() {
    GDALDriverManager& manager = *GetGDALDriverManager();
    const int hostsOwn = manager.GetDriverCount();
    // Some systems have a few of these as plug-ins, which cannot be registered one by one.
    GDALAllRegister();
    const std::vector<std::string_view> listed =
        split("GTiff,SRTMHGT,DTED,Terragen,USGSDEM,PNG,BMP,JPEG,WEBP,HFA,JP2OpenJPEG,EHdr,MEM,GeoJSON,ESRI "
              "Shapefile,GPKG,GML,XLSX,XLS,ODS",
              ',');
    for (int index = manager.GetDriverCount() - 1; index >= 0; --index) {
        GDALDriver* driver = manager.GetDriver(index);
        const std::string_view name = driver->GetDescription();
        if (std::ranges::count(listed, name) > 0 || (index < hostsOwn && name != "VRT" && name != "netCDF"))
            continue;
        unlistedDrivers()[name] = driver;
        if (!isShared)
            manager.DeregisterDriver(driver);
    }
    // Otherwise GDAL leaves an index beside each gzipped file that it reads.
    CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
}

/// A file can name another by a path such as /vsicurl/, and no option stops GDAL from following all of those.
/// So each such file system gives way to one that holds nothing.
void unplugRemoteFiles() {
    // GDAL keeps pointers to the names.
    static const CPLStringList prefixes(CSLAddString(VSIGetFileSystemsPrefixes(), "/vsicurl?"));
    // GDAL forgets the old ones without freeing them, which leak checkers would report.
    static auto* const volatile replaced = new std::vector<const VSIFilesystemHandler*>;
    VSIFilesystemPluginCallbacksStruct* nothing = VSIAllocFilesystemPluginCallbacksStruct();
    nothing->open = [](void*, const char*, const char*) -> void* { return nullptr; };
    nothing->stat = [](void*, const char*, VSIStatBufL*, int) { return -1; };
    for (int index = 0; index < prefixes.size(); ++index)
        if (const std::string_view prefix = prefixes[index]; prefix != "/vsimem/" && prefix != "/vsizip/" &&
                                                             prefix != "/vsigzip/" &&
                                                             prefix != "/vsisubfile/") {
            replaced->push_back(VSIFileManager::GetHandler(prefixes[index]));
            VSIInstallPluginHandler(prefixes[index], nothing);
        }
    VSIFreeFilesystemPluginCallbacksStruct(nothing);
}

} // namespace

void shareGdal() {
    isShared = true;
}

GdalScope::GdalScope() {
    static std::once_flag started;
    std::call_once(started, [] {
        registerDrivers();
        if (!isShared)
            unplugRemoteFiles();
    });
    CPLPushErrorHandlerEx(
        [](CPLErr level, CPLErrorNum, const char* message) {
            auto* scope = static_cast<GdalScope*>(CPLGetErrorHandlerUserData());
            if (level >= CE_Failure && !scope->failed())
                scope->firstFailure_ = message;
        },
        this);
    // A file can name an address, as GeoJSON does for a linked coordinate system. Tilth never goes there.
    CPLHTTPPushFetchCallback(
        [](const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
            auto* refusal = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
            refusal->nStatus = 1;
            return refusal;
        },
        nullptr);
}

GdalScope::~GdalScope() {
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
}

int reportGdalProgress(double fraction, const char*, void* job) {
    const Job& own = *static_cast<const Job*>(job);
    own.report(fraction);
    return own.stopped() ? FALSE : TRUE;
}

GDALDriver& gdalDriver(const char* name) {
    return *GetGDALDriverManager()->GetDriverByName(name);
}

std::string gdalName(const Path& file) {
    std::error_code error;
    return std::filesystem::absolute(file, error);
}

std::string wktIn(const char* dialect, const OGRSpatialReference& system) {
    CPLStringList options;
    options.SetNameValue("FORMAT", dialect);
    char* text = nullptr;
    const OGRErr status = system.exportToWkt(&text, options.List());
    const std::unique_ptr<char, decltype(&VSIFree)> owned(text, VSIFree);
    return status == OGRERR_NONE ? text : "";
}

std::string wktOf(const OGRSpatialReference* system) {
    if (!system || system->IsEmpty() || system->IsLocal() ||
        std::string_view(system->GetName() ? system->GetName() : "").starts_with("Undefined"))
        return {};
    return wktIn("WKT2_2018", *system);
}

GDALDataset* openWithUnlisted(std::string_view driver, const std::string& name) {
    GDALOpenInfo about(name.c_str(), GDAL_OF_RASTER);
    if (!unlistedDrivers().contains(driver))
        return nullptr;
#if GDAL_VERSION_NUM >= GDAL_COMPUTE_VERSION(3, 9, 0) // A plug-in is loaded only now.
    return unlistedDrivers()[driver]->Open(&about, false);
#else
    return unlistedDrivers()[driver]->pfnOpen(&about);
#endif
}

std::string crsFromPrjBeside(const Path& file) {
    const GdalScope gdal;
    for (const char* owner : {".shp", ".flt", ".bil"}) // These never come without a .prj of their own.
        if (readableSize(Path(file).replace_extension(owner)))
            return {};
    for (const char* extension : {".prj", ".PRJ"})
        if (const Result<std::string> text = readText(Path(file).replace_extension(extension))) {
            OGRSpatialReference system;
            if (system.importFromESRI(CPLStringList(CSLTokenizeString2(text->c_str(), "\r\n", 0)).List()) ==
                OGRERR_NONE)
                return wktOf(&system);
        }
    return {};
}

MemoryFile::MemoryFile(std::string_view bytes, std::string_view extension) {
    static std::atomic<int> serial = 0;
    name_ = fmt::format("/vsimem/tilth-{}{}", ++serial, extension);
    if (bytes.empty())
        return;
    VSILFILE* file = VSIFOpenL(name_.c_str(), "wb");
    const bool written = file && VSIFWriteL(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (file)
        VSIFCloseL(file);
    if (!written) {
        VSIUnlink(name_.c_str());
        throw std::bad_alloc();
    }
}

MemoryFile::~MemoryFile() {
    VSIUnlink(name_.c_str());
}

std::string MemoryFile::bytes() const {
    vsi_l_offset size = 0;
    const GByte* data = VSIGetMemFileBuffer(name_.c_str(), &size, FALSE);
    return data ? std::string(reinterpret_cast<const char*>(data), size) : "";
}

std::string base64(std::string_view bytes) {
    const std::unique_ptr<char, decltype(&VSIFree)> text(
        CPLBase64Encode(int(bytes.size()), reinterpret_cast<const GByte*>(bytes.data())), VSIFree);
    return text.get();
}

} // namespace tilth
