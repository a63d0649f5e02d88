#include "core/model/errors.h"
#include "core/scenes/intruders.h"
#include "core/scenes/snapshot.h"
#include "tests/support/properties.h"

#include <QDataStream>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <algorithm>
#include <span>

using namespace wg;

namespace {

/// One body of each family, written without the project's own writer. Field k of record r holds 100 r + k + 1.
QByteArray smallTipsy(QDataStream::ByteOrder order) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(order);
    stream << 2.5 << 3 << 3 << 1 << 1 << 1 << 0;
    stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
    for (const auto& [record, fields] : {std::pair(0, 12), {1, 9}, {2, 11}}) {
        for (int field = 0; field < fields; ++field)
            stream << static_cast<float>((100 * record) + field + 1);
    }
    return bytes;
}

constexpr const char* table = "x,y,z,vx,vy,vz,mass\n1.5,-2,3,0,0.25,0,4\n0,0,1e3,1,1,1,0.5\n";

} // namespace

class SnapshotTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::uint64_t m_admitted = 0;

    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }

    Scene load(const QByteArray& bytes) {
        QFile file(m_folder.filePath("input"));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
            throw std::runtime_error("The input could not be written.");
        return loadSnapshot(path("input"), [this](std::uint64_t bodies) { m_admitted = bodies; });
    }

    QByteArray saved(const Scene& scene, const char* name) const {
        saveSnapshot(path(name), scene);
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private Q_SLOTS:
    void bothFormsOfTipsyAreReadAndWrittenBackWhole() {
        for (const auto& [order, name] :
             {std::pair(QDataStream::BigEndian, "a.std"), {QDataStream::LittleEndian, "a.bin"}}) {
            const Scene scene = load(smallTipsy(order));
            QCOMPARE(scene.populations, (std::vector{Population::Gas, Population::DarkMatter, Population::DiscStar}));
            QCOMPARE(scene.system.bodies[0].mass, 1);
            QCOMPARE(scene.system.bodies[1].position, (Vector{102, 103, 104}));
            QCOMPARE(scene.system.bodies[2].velocity, (Vector{205, 206, 207}));
            QCOMPARE(scene.system.softening, 210);
            QCOMPARE(saved(scene, name), smallTipsy(order));
            QCOMPARE(saved(load(smallTipsy(order).remove(28, 4)), name), smallTipsy(order));
        }
    }

    void aSceneKeepsItsKindsInEveryFormat() {
        Scene scene = makeGalaxy(500, 1);
        fling(scene, Intruder::BlackHole, {1, 2, 3}, {});
        for (const char* name : {"a.tipsy", "a.bin", "a.CSV"}) {
            const Scene back = load(saved(scene, name));
            QVERIFY(std::ranges::is_permutation(back.populations, scene.populations));
            QVERIFY(std::abs(back.system.totalMass() - scene.system.totalMass()) < 1e-5);
            QVERIFY(back.system.timeStep > scene.system.timeStep / 4 &&
                    back.system.timeStep < scene.system.timeStep * 4);
        }
        QVERIFY(std::ranges::equal(load(saved(scene, "a.csv")).system.bodies, scene.system.bodies, {}, &Body::position,
                                   &Body::position));
    }

    void aTableIsReadAsPeopleSaveIt_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("clean") << QByteArray(table);
        QTest::newRow("Windows") << "\xef\xbb\xbf" + QByteArray(table).replace("\n", "\r\n");
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(table)));
        QTest::newRow("European") << QByteArray(table).replace(',', ';').replace('.', ',');
        QTest::newRow("NumPy") << "# " + QByteArray(table).replace(',', "   ");
        QTest::newRow("title and gaps") << "My bodies\n\n" + QByteArray(table).replace("4\n", "4\n,,,\n\n");
        QTest::newRow("comment") << QByteArray(table).replace("4\n", "4\n# from the 12\" telescope\n");
        QTest::newRow("pasted") << QByteArray(
            "```\nname,x,y,z,vx,vy,vz,m\n\"a\nb\",1.5,-2,3,0,.25,0,4\n,0,0,\"1,000.0\",1,1,1,.5\n```\n");
        QTest::newRow("own columns") << QByteArray(
            "\"Name\", M ,X,Y,Z,V_x,V_y,V_z\n\"a, b\",4,+1.5,−2,3,0,\"0.25\",0\nc,.5,0,0,1000,1,1,1");
    }
    void aTableIsReadAsPeopleSaveIt() {
        QFETCH(const QByteArray, bytes);
        const std::vector<Body> bodies = load(bytes).system.bodies;
        QCOMPARE(bodies.size(), 2U);
        QCOMPARE(bodies[0].position, (Vector{1.5, -2, 3}));
        QCOMPARE(bodies[0].velocity, (Vector{0, 0.25, 0}));
        QCOMPARE(bodies[1].position[2], 1000);
        QCOMPARE(bodies[1].mass, 0.5);
    }

    void aBadFileGetsItsCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const QByteArray tipsy = smallTipsy(QDataStream::BigEndian);
        const QByteArray header = "x;y;z;vx;vy;vz;mass\n";
        for (const auto& [bytes, cause] : std::initializer_list<std::pair<QByteArray, const char*>>{
                 {"", "empty"},
                 {tipsy.left(20), "inside its tipsy header"},
                 {tipsy.chopped(4), "need 160 bytes, and it has 156"},
                 {tipsy + tipsy, "several snapshots"},
                 {QByteArray(tipsy).replace(8, 1, "\x7f"), "header is damaged"},
                 {QByteArray(tipsy).replace(36, 2, "\xff\xff"), "Body 1"},
                 {QByteArray("\x1f\x8b\x08\0", 4), "compressed"},
                 {QByteArray(99, '\0'), "neither text nor"},
                 {"1,2,3,4,5,6,7\n", "no header"},
                 {"x,y,z,mass\n1,2,3,4\n", "no column vx"},
                 {"x (kpc),y,z,vx,vy,vz,m\n", "names a unit"},
                 {header, "no body"},
                 {"name;" + header + "Total;1;2;3;4;5;6;7\n", "a total"},
                 {header + "1;2;3;4", "cut off"},
                 {header + "1;2;3;4;5;6;7;8\n", "Line 2 has 8 values"},
                 {header + "1;2;3;4;5;6;-1\n", "negative"},
                 {header + "1;2;nan;4;5;6;7\n", "z is 'nan'"},
                 {header + "1,234;2;3;4;5;6;7\n", "decimals or thousands"},
                 {header + "1,5;2.000;3;4;5;6;7\n", "one decimal mark"}})
            QTest::newRow(cause) << bytes << cause;
    }
    void aBadFileGetsItsCause() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cause);
        try {
            load(bytes);
            QFAIL("It was loaded.");
        } catch (const UsageError& error) {
            QVERIFY2(QString(error.what()).contains(cause), error.what());
        }
    }

    void aHugeCountIsRefusedBeforeAnyMemoryIsAskedFor() {
        m_admitted = 0;
        const QByteArray claim = smallTipsy(QDataStream::BigEndian).replace(8, 1, "\x70").replace(24, 1, "\x70");
        QVERIFY_THROWS_EXCEPTION(UsageError, load(claim));
        QCOMPARE(m_admitted, 0U);
    }

    void aDamagedFileIsRefusedOrUsable() {
        QVERIFY(test::holds([this](bool text, const std::vector<std::pair<std::uint8_t, char>>& damage) {
            QByteArray bytes = text ? QByteArray(table) : smallTipsy(QDataStream::LittleEndian);
            for (const auto& [at, byte] : std::span(damage).first(std::min<std::size_t>(damage.size(), 3)))
                bytes[at % bytes.size()] = byte;
            try {
                const Scene scene = load(bytes);
                for (const double number : {scene.radius, scene.speed, scene.system.softening, scene.system.timeStep})
                    RC_ASSERT(std::isfinite(number) && number > 0);
            } catch (const UsageError& error) {
                RC_ASSERT(std::string(error.what()).starts_with("Cannot load"));
            }
        }));
    }
};

QTEST_GUILESS_MAIN(SnapshotTest)
#include "snapshot_test.moc"
