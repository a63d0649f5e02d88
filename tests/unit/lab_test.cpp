#include "core/model/errors.h"
#include "core/model/files.h"
#include "core/results/csv.h"
#include "core/results/history.h"
#include "core/results/lab_report.h"
#include "core/results/machine_book.h"
#include "tests/support/made_up_lab.h"
#include "tests/support/properties.h"

#include <QTemporaryDir>

using namespace wg;
using test::madeUpLab;
using test::slowDown;

namespace {

template <class T>
T between(T least, T beyond) {
    return *rc::gen::resize(100, rc::gen::inRange(least, beyond));
}

} // namespace

class LabTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void initTestCase() { qputenv("XDG_DATA_HOME", m_folder.path().toUtf8()); }

    void healthyTwinsPassAndOneSlowCardIsFound() {
        QVERIFY(test::holds([](unsigned seed) {
            const auto count = between<std::size_t>(2, 17);
            Run run = madeUpLab(count, seed);
            RC_ASSERT(surveyLab(run).verdict().level == Verdict::Level::Pass);
            const auto device = between<std::size_t>(0, count), column = between<std::size_t>(0, 6);
            slowDown(run, device, column, column == 1 ? 0.74 : 0.86);
            const Lab lab = surveyLab(run);
            RC_ASSERT(lab.troubles.size() == 1U);
            RC_ASSERT(lab.troubles[0].device == run.devices[device].id);
            RC_ASSERT(lab.models[0].rows[0].cells[column].low);
        }));
    }

    void theCauseIsWhatSetsItApart() {
        Run run = madeUpLab(40);
        slowDown(run, 1, 1, 0.5).sensors.link = PcieLink{5, 8};
        slowDown(run, 2, 3, 0.7).sensors.clockHertz = 1.4e9;
        slowDown(run, 3, 4, 0.7).sensors.throttleReasons = {{"temperature"}};
        slowDown(run, 4, 0, 0.8);
        run.verdicts[37] = {run.devices[37].id, Verdict::Level::Fail, "Wrong"};
        run.machines.push_back({"lost", Machine::State::Failed, "dropped", "Gone."});
        const Lab lab = surveyLab(run);
        QStringList causes;
        for (const Finding& trouble : lab.troubles)
            causes << QString::fromStdString(trouble.device + " " + trouble.cause);
        QCOMPARE(causes, QStringList({"secret10/cuda:1 ", "secret1/cuda:1 narrow-link", "secret1/cuda:2 clock",
                                      "secret1/cuda:3 heat", "secret2/cuda:0 unexplained", "lost/ dropped"}));
        QCOMPARE(lab.models[0].name, "Test 20");
        QCOMPARE(lab.verdict().title, "5 devices need a look");
        QCOMPARE(lab.verdict().level, Verdict::Level::Fail);
    }

    void aStandInIsNotSetAgainstTheLibrary() {
        Run run = madeUpLab(4);
        slowDown(run, 0, 4, 0.6).point.variant = "tensor";
        const Lab lab = surveyLab(run);
        QVERIFY(lab.troubles.empty());
        QVERIFY(!lab.models[0].rows[0].cells[4].ratio && !lab.models[0].rows[0].cells[4].note.empty());
    }

    void aCardThatWasNotMeasuredIsNoPass() {
        Run run = madeUpLab(4);
        run.verdicts.pop_back();
        QCOMPARE(surveyLab(run).verdict().level, Verdict::Level::Unknown);
        run = madeUpLab(4);
        run.machines.push_back({"busy", Machine::State::Queued});
        QCOMPARE(surveyLab(run).verdict().level, Verdict::Level::Unknown);
    }

    void ofTwoRunsOfACardTheLaterCounts() {
        Run monday = madeUpLab(8), tuesday = madeUpLab(4), alone = madeUpLab(1);
        std::tie(monday.date, tuesday.date) = std::pair("2027-01-04", "2027-01-05");
        slowDown(monday, 0, 0, 0.5);
        renameMachines(alone, [](const std::string&) { return ""; });
        alone.machines.clear();
        const Run merged =
            mergeRuns({{"tue.json", tuesday}, {"a/desk.json", alone}, {"mon.json", monday}, {"b/desk.json", alone}});
        QCOMPARE(merged.devices.size(), 10);
        QCOMPARE(merged.results.size(), 60);
        QVERIFY(merged.findDevice("desk/cuda:0") && surveyLab(merged).troubles.empty());
        QCOMPARE(surveyLab(merged).machines, 4);
    }

    void runsOfOneNameKeepEveryCard() {
        std::vector<std::pair<std::string, Run>> runs;
        for (const std::string key : {"a", "b", "c", "a"}) {
            Run run = madeUpLab(1);
            renameMachines(run, [](const std::string&) { return ""; });
            run.machines.clear();
            run.name = "accept";
            run.devices[0].key = key;
            run.notices = {{"Busy: " + key}};
            runs.emplace_back(key + ".json", run);
        }
        const Run merged = mergeRuns(runs);
        QCOMPARE(merged.devices.size(), 3);
        QCOMPARE(merged.results.size(), 18);
        QCOMPARE(merged.notices.size(), 3);
    }

    void aLabelReplacesOnlyTheMachinesName() {
        Run run;
        run.machines = {{"node", Machine::State::Failed, "slurm", "The node failed. srun: node: no nodes"}};
        const MachineBook book{.labels = {{"node", "Rack"}}};
        QCOMPARE(book.labelled(run).machines[0].detail, "The node failed. srun: Rack: no nodes");
    }

    void reportsUseLabelsAndKeepThemAsText() {
        Run run = madeUpLab(8);
        slowDown(run, 5, 2, 0.5);
        run.machines[0] = {"secret1", Machine::State::Failed, "slurm", "srun: error: secret1: task 0 died"};
        MachineBook::update([](MachineBook& book) { book.setLabel("secret1", "=Rack <b>1</b>/top"); });
        const Run labelled =
            MachineBook::update([](MachineBook& book) { book.setLabel("secret2", " Rack 2 "); }).labelled(run);
        const document::Document report = makeLabReport(surveyLab(labelled), run.date);
        for (const std::string& text : {document::toHtml(report), document::toMarkdown(report), toCsv({labelled})}) {
            QVERIFY(text.find("secret") == std::string::npos && text.find("Rack 2") != std::string::npos);
            QVERIFY(text.find("\"=Rack") == std::string::npos);
        }
        QVERIFY(document::toHtml(report).find("<b>1") == std::string::npos);
        QVERIFY_THROWS_EXCEPTION(UsageError, MachineBook::load().setLabel("secret1", "Rack 2"));
        QCOMPARE(surveyLab(MachineBook{.labels = {{"secret1", "secret2"}}}.labelled(run)).machines, 2);
    }

    void aBookThatCannotBeReadIsLeftAsItIs() {
        for (const std::string text : {"{\"format\": 2}", "[1, 2"}) {
            saveFile(dataFolder() / "machines.json", text);
            QVERIFY_THROWS_EXCEPTION(UsageError, MachineBook::update([](MachineBook&) {}));
            QCOMPARE(readFile(dataFolder() / "machines.json", mib), text);
        }
    }
};

QTEST_GUILESS_MAIN(LabTest)
#include "lab_test.moc"
